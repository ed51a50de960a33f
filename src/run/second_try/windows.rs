//! Stand-ins for the headers and functions of Windows that exercises use. What only affects a console does nothing.

/// Where the stand-ins go, among the sources.
pub(super) const FOLDER: &str = "cotejo-windows";

/// `fflush(stdin)` as on Windows. It goes back one character, so that it drops nothing at the start of a line.
pub(super) const DROP_LINE: &str = "static inline int cotejo_drop_line(void) {
  if (fseek(stdin, -1, SEEK_CUR) == 0) cotejo_read_line(NULL);
  return 0;
}
";

/// Each header, in small letters, and what it holds.
const HEADERS: [(&str, &str); 11] = [
    (
        "conio.h",
        "#define getch() cotejo_key()\n#define _getch() cotejo_key()\n#define getche() cotejo_key()\n\
         #define _getche() cotejo_key()\n#define kbhit() cotejo_key()\n#define _kbhit() cotejo_key()\n\
         #define clrscr() ((void)0)\n",
    ),
    (
        "windows.h",
        "#define Sleep(time) ((void)0)\n#define SetConsoleOutputCP(page) ((void)0)\n\
         #define SetConsoleCP(page) ((void)0)\n#define SetConsoleTextAttribute(console, colour) ((void)0)\n\
         #define GetStdHandle(which) NULL\n#define HANDLE void *\n#define TRUE 1\n#define FALSE 0\n",
    ),
    ("tchar.h", "#define _tmain main\n#define _TCHAR char\n#define _T(text) text\n"),
    ("stdafx.h", "#define _tmain main\n#define _TCHAR char\n"),
    ("pch.h", ""),
    ("targetver.h", ""),
    ("sdkddkver.h", ""),
    (
        "crtdbg.h",
        "#define _CrtDumpMemoryLeaks() ((void)0)\n#define _CrtSetDbgFlag(flags) ((void)0)\n",
    ),
    ("process.h", ""),
    ("io.h", ""),
    ("dos.h", ""),
];

/// Each name, and the rest of the macro that defines it.
const NAMES: [(&str, &str); 25] = [
    ("scanf_s", "(...) cotejo_scan(stdin, NULL, __VA_ARGS__)"),
    ("fscanf_s", "(file, ...) cotejo_scan(file, NULL, __VA_ARGS__)"),
    ("sscanf_s", "(text, ...) cotejo_scan(NULL, text, __VA_ARGS__)"),
    ("printf_s", " printf"),
    ("sprintf_s", " snprintf"),
    ("gets", "(line) cotejo_read_line(line)"),
    ("gets_s", "(...) cotejo_read_line(COTEJO_FIRST(__VA_ARGS__, 0))"),
    ("strcpy_s", "(to, ...) strcpy(to, COTEJO_LAST(__VA_ARGS__))"),
    ("strcat_s", "(to, ...) strcat(to, COTEJO_LAST(__VA_ARGS__))"),
    ("strtok_s", " strtok_r"),
    ("_strdup", " strdup"),
    ("stricmp", " strcasecmp"),
    ("_stricmp", " strcasecmp"),
    ("strcmpi", " strcasecmp"),
    ("strrev", " cotejo_reverse"),
    ("_strrev", " cotejo_reverse"),
    ("strupr", "(text) cotejo_change_case(text, 'a', 'A')"),
    ("_strupr", "(text) cotejo_change_case(text, 'a', 'A')"),
    ("strlwr", "(text) cotejo_change_case(text, 'A', 'a')"),
    ("_strlwr", "(text) cotejo_change_case(text, 'A', 'a')"),
    ("itoa", " cotejo_itoa"),
    ("_itoa", " cotejo_itoa"),
    ("getch", "() cotejo_key()"),
    ("_getch", "() cotejo_key()"),
    ("__int64", " long long"),
];

/// What the Windows header of that name holds, if it is one.
pub(super) fn contents(header: &str) -> Option<&'static str> {
    HEADERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(header)).map(|(_, text)| *text)
}

pub(super) fn is_name(word: &str) -> bool {
    NAMES.iter().any(|(name, _)| *name == word)
}

/// The line that defines `name`.
pub(super) fn definition(name: &str) -> String {
    let rows = NAMES.iter().filter(|(known, _)| *known == name);
    rows.map(|(name, rest)| format!("#define {name}{rest}\n")).collect()
}

/// A header with `definitions`, and the functions that they call.
pub(super) fn header(definitions: &str) -> String {
    [include_str!("windows.h"), definitions].concat()
}
