use super::{MISSPELT, course, program, words};

#[test]
fn a_pair_stands_out_in_every_format() {
    let course = course();
    let ran = course.run(&words("copies class --csv p.csv --json p.json --html out"));
    ran.expect(
        0,
        &["=Beto and Ana Núñez", "orders: score", "too short to tell", "4 submissions: 1 pair"],
    );
    assert!(!ran.stdout.contains("Caro"));
    let csv = course.read("p.csv");
    assert_eq!(csv.lines().count(), 2);
    assert!(
        csv.contains("problem,a,b,score,") && csv.contains("orders,'=Beto,Ana Núñez,0."),
        "{csv}"
    );
    let json: serde_json::Value = serde_json::from_str(&course.read("p.json")).unwrap();
    let found = &json["pairs"][0]["matches"][0];
    assert_eq!((&found["shares"][0], &found["clues"][1]["text"]), (&1.0.into(), &MISSPELT.into()));
    let page = course.read("out/copies.html");
    assert!(page.contains("src/Orders.py") && page.contains("mine") && !page.contains("<b>mine"));
    for link in page.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(page.contains(&format!("id=\"{link}\"")), "{link}");
    }

    let spanish = course.run(&words("copies class --locale es --html es.html"));
    spanish.expect(0, &["4 entregas: se destaca 1 par"]);
    for text in [page, course.read("es.html"), ran.stdout, spanish.stdout] {
        assert!(!text.to_lowercase().contains("plagi"));
    }
}

#[test]
fn all_gives_every_pair_with_or_without_a_corpus() {
    let course = course();
    let rows = |line: &str| -> Vec<String> {
        let ran = course.run(&words(line));
        ran.expect(0, &[]).stdout.lines().skip(1).map(str::to_owned).collect()
    };
    let by_problem = rows("copies class --all --csv -");
    assert_eq!(by_problem.len(), 6);
    assert!(by_problem[0].starts_with("orders,'=Beto,Ana") && by_problem[1].ends_with(",0,,"));
    assert_eq!(rows("copies class --all --only Caro --csv -").len(), 3);
    assert_eq!(rows("copies class --all --only Caro --only Dani --csv -").len(), 1);
    let whole = rows("copies class --all --whole --csv -");
    assert!(whole.len() == 6 && whole[0].starts_with(",'=Beto,Ana"));
    std::fs::remove_dir_all(course.path("cases")).unwrap();
    assert_eq!(rows("copies class --all --csv -"), whole);
}

#[test]
fn a_template_accuses_nobody_and_the_past_is_compared() {
    let course = course();
    course.write("given/start.py", program("orders-lazy-python/orders.py"));
    let ran = course.run(&words("copies class --template given"));
    assert!(!ran.expect(0, &["no pair stands out"]).stdout.contains("Beto"));

    course.write("2023/Caro/orders.py", program("orders-dict-python/orders.py"));
    course.write("known/orders.py", program("orders-dict-python/orders.py"));
    for (past, name) in
        [("2023", "2023/Caro"), ("known", "known"), ("known/orders.py", "known/orders.py")]
    {
        course
            .run(&["copies", "class", "--past", past])
            .expect(0, &[&format!("Caro and {name} (from before)")]);
    }
}

#[test]
fn names_are_replaced_on_request() {
    let course = course();
    let ran = course
        .run(&words("copies class --anonymous --all --csv p.csv --json p.json --html p.html"));
    ran.expect(0, &["= Ana Núñez"]);
    for file in ["p.csv", "p.json", "p.html"] {
        for name in ["Ana", "Núñez", "Nunez", "Beto", "Caro", "Dani"] {
            assert!(!course.read(file).contains(name), "{name} in {file}");
        }
    }
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let course = course();
    course.write("class/Eva.zip", "not a zip").write("empty/notes.txt", "");
    course.run(&words("copies class")).expect(0, &["no program could be read: Eva", "! Eva: "]);
    for (line, message) in [
        ("copies nowhere", "nowhere"),
        ("copies class --template nowhere", "nowhere"),
        ("copies class --template empty", "no source file"),
        ("copies class --past nowhere", "nowhere"),
        ("copies class --only Zoe", "Zoe"),
        ("copies class --problem streets", "--whole"),
        ("copies class --csv class/Caro/orders.py", "no report may replace it"),
        ("copies class --html class/Caro", "in a submission"),
    ] {
        course.run(&words(line)).expect(2, &[message]);
    }
}

#[test]
fn a_header_for_a_driver_is_compared_without_the_driver() {
    let (course, exam) = (course(), crate::course::repository("examples/exam"));
    let header = std::fs::read_to_string(exam.join("submissions/right/queue.h")).unwrap();
    course.write("exam/a/queue.h", &header).write("exam/b/Queue.h", &header);
    let mut command = course.command(&words("copies exam --json p.json --cases"));
    let ran: crate::course::Ran = command.arg(exam.join("cases")).output().unwrap().into();
    ran.expect(0, &["a and b", "queue: score 1.00"]);
    assert!(!course.read("p.json").contains("driver"));
}
