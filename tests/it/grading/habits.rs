//! What students ordinarily do, which the sandbox must not punish.

use cotejo::results::Verdict::Accepted;

use super::{course, cpp, java, judge};
use crate::course::lacks;

#[test]
fn in_c_and_cpp() {
    if ["gcc", "g++"].into_iter().any(lacks) {
        return;
    }
    let reread = r#"char word[9]; fputs("ok", f); rewind(f); puts(fgets(word, 9, f));"#;
    let in_c = format!("#include <stdio.h>\nint main(void) {{ FILE *f = tmpfile(); {reread} }}");
    let stack =
        "rlimit limit = {1 << 28, 1 << 28}; if (!setrlimit(RLIMIT_STACK, &limit)) puts(\"ok\");";
    let devices = r#"int n; freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout);
        if (scanf("%d", &n) == 1 && n == 7) puts("ok");"#;
    let everything = r#"#include <bits/stdc++.h>
        int main() {
            std::ios::sync_with_stdio(false);
            std::mt19937 random(std::random_device{}());
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            auto file = std::filesystem::temp_directory_path() / "notes";
            std::thread([&] { std::ofstream(file) << "ok"; }).join();
            std::cout << std::ifstream(file).rdbuf();
        }"#;
    judge(
        &course("[defaults]\nmemory = '64MiB'"),
        &[
            ("pause.cpp", cpp("", r#"puts("ok"); system("pause"); system("cls");"#), Accepted),
            ("devices.cpp", cpp("", devices), Accepted),
            (
                "file.cpp",
                cpp("", &format!("FILE *f = fopen(\"a.txt\", \"w+\"); {reread}")),
                Accepted,
            ),
            ("tmpfile.cpp", cpp("", &format!("FILE *f = std::tmpfile(); {reread}")), Accepted),
            ("tmpfile-c.c", in_c, Accepted),
            ("stack.cpp", cpp("#include <sys/resource.h>", stack), Accepted),
            ("everything.cpp", everything.into(), Accepted),
        ],
    );
}

#[test]
fn in_java() {
    if lacks("javac") {
        return;
    }
    let thread = r#"new Thread(null, () -> System.out.println("ok"), "big", 1 << 28).start();"#;
    let files = r#"File file = File.createTempFile("notes", null);
        file.deleteOnExit();
        int n = new Scanner(new FileInputStream("/dev/stdin")).nextInt();
        java.nio.file.Files.write(file.toPath(), (n == 7 ? "ok" : "no").getBytes());
        java.nio.file.Files.copy(file.toPath(), java.nio.file.Paths.get("copy.txt"));
        System.out.println(new Scanner(new File("copy.txt")).next());"#;
    let library = r#"java.time.LocalDate.now(); UUID.randomUUID(); new Date().toString();
        java.util.logging.Logger.getGlobal().info("starting");
        if (java.util.stream.IntStream.range(0, 99).parallel().sum() > 0) System.out.println("ok");"#;
    judge(
        &course(""),
        &[
            ("thread.java", java("", thread), Accepted),
            ("files.java", java("", files), Accepted),
            ("library.java", java("", library), Accepted),
        ],
    );
}

#[test]
fn in_python_and_rust() {
    if ["python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    let deep = "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 29)\n\
        def down(n): return n and down(n - 1)\n\
        threading.Thread(target=lambda: print(down(10**5) or 'ok')).start()";
    let stack =
        "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 29, -1))\nprint('ok')";
    let files = "import shutil, tempfile\nwith tempfile.NamedTemporaryFile('w') as f:\n  \
        f.write('ok'); f.flush(); shutil.copyfile(f.name, 'copy')\nprint(open('copy').read())";
    let in_rust = r#"fn main() {
        let work = || if std::fs::read("/dev/stdin").unwrap() == b"7\n" { println!("ok") };
        std::collections::HashSet::from([1]);
        std::thread::Builder::new().stack_size(1 << 30).spawn(work).unwrap().join().unwrap();
    }"#;
    judge(
        &course("[defaults]\nmemory = '128MiB'"),
        &[
            ("deep.py", deep, Accepted),
            ("stack.py", stack, Accepted),
            ("files.py", files, Accepted),
            ("stdin.py", "print(open('/dev/stdin').read() == '7\\n' and 'ok')", Accepted),
            ("pause.py", "import os\nprint('ok')\nos.system('pause')", Accepted),
            (
                "modules.py",
                "import dataclasses, decimal, heapq, random\nprint('ok')\nexit()",
                Accepted,
            ),
            ("rust.rs", in_rust, Accepted),
        ],
    );
}
