// Adds up the automatic scores and the teacher's rows, as `src/results/marks.rs` will at the next regrade.

/** @param {Position} at @returns {Place} */
const placeOf = ({ team, index }) => ({ submission: team.name, problem: desk.problems[index].name });

/** The choice of the file to judge. @param {Position} at @returns {Entry} */
function fileEntry(at) {
  /** @type {Place} */
  const place = { ...placeOf(at), choice: "use_file" };
  return entriesAt(place)[0] ?? { place, slot: "0", row: {} };
}

/** The version of the problem that is being marked. @param {Position} at */
function versionAt(at) {
  const versions = at.team.problems[at.index];
  const file = versions.length > 1 && fileEntry(at).row.use_file;
  return versions.find((version) => version.choice?.[0] === file) ?? versions[0];
}

/** Whether the row was given to other code. A hash may list several programs. @param {Row} row @param {string} hash */
const isOutdated = ({ code_hash }, hash) =>
  !!code_hash && !hash.split("-").every((it) => code_hash.split("-").includes(it));

/** Whether the row ends the wait after an outdated mark. A penalty that records no code may be the older one. @param {Row} row @param {string} hash */
const answers = (row, hash) => !!row.points && !isOutdated(row, hash) && (!amountOf(row.points)?.penalty || !!row.code_hash);

/** The rows that accept the near miss which needs `tries`. @param {Position} at @param {string} tries */
function accepting(at, tries) {
  const entries = entriesAt({ ...placeOf(at), choice: "near_miss" }).filter(({ row }) => !isOutdated(row, versionAt(at).hash));
  return entries.filter(({ row }) => tries.split("+").every((it) => row.near_miss?.split("+").includes(it)));
}

/** `tally` less some penalties. Each percentage is of the mark that was earned. @param {Tally} tally @param {Amount[]} penalties */
function lowered({ score, pending }, penalties) {
  if (score === null) return { score, pending };
  const lost = penalties.reduce((total, { value, percent }) => total + (percent ? (score * value) / 100 : value), 0);
  return { score: Math.max(score - lost, 0), pending };
}

/**
 * `computed`, replaced by the teacher's mark and lowered by their penalties. It waits while one of those is outdated and none answers for it.
 * @param {Tally} computed @param {Place} place @param {number} worth @param {string} hash
 * @param {boolean} [manual] Whether nothing is computed here, so that a penalty comes off the full mark.
 * @returns {Tally}
 */
function decided(computed, place, worth, hash, manual = false) {
  const rows = entriesOf(place.submission).flatMap(({ place: { problem, item, only_for }, row }) => {
    const isHere = !only_for && (problem ?? "") === (place.problem ?? "") && (item ?? "") === (place.item ?? "");
    const amount = isHere && amountOf(row.points);
    return amount ? [{ ...amount, holds: !isOutdated(row, hash), isAnswer: answers(row, hash) }] : [];
  });
  const amounts = rows.filter((it) => it.holds);
  if (rows.length > amounts.length && !rows.some((it) => it.isAnswer)) return { score: computed.score === null ? null : 0, pending: worth };
  const mark = amounts.find((it) => !it.penalty);
  const points = mark && (mark.percent ? (worth * mark.value) / 100 : mark.value);
  const unmarked = manual && amounts.length ? { score: worth, pending: 0 } : computed;
  const earned = points === undefined ? unmarked : { score: points === hundredths(worth) ? worth : points, pending: 0 };
  return lowered(earned, amounts.filter((it) => it.penalty));
}

/** @param {Tally[]} tallies @returns {Tally} */
const sum = (tallies) => ({
  score: tallies.some((it) => it.score === null) ? null : tallies.reduce((total, it) => total + (it.score ?? 0), 0),
  pending: tallies.reduce((total, it) => total + it.pending, 0),
});

/** @param {Score} score @param {number} worth @returns {Tally} */
const tallyOf = (score, worth) =>
  score === "pending" ? { score: 0, pending: worth } : { score: score === "unjudged" ? null : score, pending: 0 };

/** A problem's mark, and that of each item. `computed` is what stands without the teacher's rows there. @param {Position} at */
function problemTally(at) {
  const [problem, version, place] = [desk.problems[at.index], versionAt(at), placeOf(at)];
  const bits = (version.misses ?? []).map(([tries], bit) => Number(accepting(at, tries).length > 0) << bit);
  const scores = version.scores[bits.reduce((all, bit) => all | bit, 0)];
  const items = problem.items.map(({ name, worth, manual }, index) => {
    const computed = tallyOf(scores[index], worth);
    return { ...decided(computed, { ...place, item: name }, worth, version.hash, manual), computed };
  });
  const computed = items.length ? sum(items) : tallyOf(scores[0], problem.worth);
  return { ...decided(computed, place, problem.worth, version.hash), computed, items };
}

const classWorth = desk.problems.reduce((total, problem) => total + problem.worth, 0);

/** The teacher's late penalty, or else the deadline's. Empty while it waits. @param {Team} team */
const latePenalty = (team) => entriesAt({ submission: team.name, item: LATE }).find(({ row }) => row.points)?.row.points ?? team.late;

/** The team's mark. `earned` is what it would be on time. @param {Team} team */
function teamTally(team) {
  const problems = desk.problems.map((_, index) => problemTally({ team, index }));
  const computed = sum(problems);
  const earned = decided(computed, { submission: team.name }, classWorth, team.hash);
  const late = amountOf(latePenalty(team));
  const waiting = { score: earned.score === null ? null : 0, pending: (earned.score ?? 0) + earned.pending };
  return { ...(latePenalty(team) === "" ? waiting : lowered(earned, late ? [late] : [])), earned: { ...earned, computed }, problems };
}

/** @param {Tally} tally */
const waits = (tally) => tally.score === null || tally.pending > 0;

/** A mark as the grid writes it. @param {Tally} tally @param {number} max */
function shortMark({ score, pending }, max) {
  if (score === null) return "!";
  return pending > 0 ? `${score > 0 ? markText(score, max) : ""}?` : markText(score, max);
}

/** Its class in the style sheet. @param {Tally} tally @param {number} max */
function toneOf(tally, max) {
  if (waits(tally)) return "open";
  return hundredths(tally.score ?? 0, max) >= hundredths(max) ? "good" : tally.score ? "part" : "bad";
}

