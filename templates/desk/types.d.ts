// The data that cotejo writes for the teacher's page, and what the page keeps in the browser.

/** From `src/report/html/marking.rs`. */
interface Desk {
  /** Whether these results take marks. */
  marking: boolean;
  /** Whether they cover only part of the corpus or of the class. */
  partial: boolean;
  /** The English header and the rows of the marks file that `--pending` would write. */
  columns: string[];
  rows: string[][];
  problems: Problem[];
  teams: Team[];
}

interface Problem {
  name: string;
  worth: number;
  items: { name: string; worth: number; manual: boolean }[];
}

interface Team {
  name: string;
  /** The name, with invisible characters spelled out. */
  label: string;
  /** The paths of its student's page and of its `Work`. */
  page: string;
  script: string;
  /** What a row about the whole submission holds under `code_hash`. */
  hash: string;
  /** What the deadline takes off, as a marks file writes it. Empty if the time is unknown. Absent if lateness is no question. */
  late?: string;
  /** For each problem, its own result, and then that of each file that may be the program. */
  problems: Version[][];
}

interface Version {
  /** The file to choose, and how it did. */
  choice?: [file: string, outcome: string];
  /** The digest of the program. Empty if there is none. */
  code: string;
  /** What a row about it holds under `code_hash`. */
  hash: string;
  misses?: [tries: string, words: string][];
  /** The score of each item, for each set of accepted `misses`. Bit n of the index stands for miss n. */
  scores: Score[][];
}

type Score = number | "pending" | "unjudged";

/** From `src/report/html/evidence.rs`. All of its markup was escaped there. */
interface Work {
  name: string;
  problems: { code: string; evidence: number; files: [path: string, listing: number][] }[][];
  /** What `evidence` and `listing` are places in. */
  markup: string[];
}

/** A row of the marks file, by its English columns. A blank cell may be absent. */
type Row = Record<string, string | undefined>;

/** What a row is about. */
interface Place {
  submission: string;
  problem?: string;
  item?: string;
  code_line?: string;
  /** The one student that it is for. The desk only carries such rows along. */
  only_for?: string;
  /** A choice of file and an accepted near miss each have a row apart from the mark. */
  choice?: "use_file" | "near_miss";
}

/** A row, and what tells it from others about the same place. */
interface Entry {
  place: Place;
  slot: string;
  row: Row;
}

/** An entry that was made on this page. */
interface Edit extends Entry {
  /** The digests of the code that was on the page. */
  code: string[];
  /** What the results said before the edit, and what each saved file has said since. */
  known: string[];
}

/** What is typed under `points`. */
interface Amount {
  value: number;
  percent: boolean;
  penalty: boolean;
}

/** A mark so far. `score` is null if the grader failed. */
interface Tally {
  score: number | null;
  pending: number;
}

/** A team and the index of a problem. */
interface Position {
  team: Team;
  index: number;
}

interface Window {
  receiveWork(work: Omit<Work, "markup">, markup: string[]): void;
}
