use super::{course, words};
use crate::course::lacks;

const HEADING: &str = "Pairs with very similar programs (1)";

#[test]
fn grade_tells_the_teacher_and_nobody_else() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ana Núñez,,20,\n",
    );
    let line = "grade class --html out --csv marks.csv --junit j.xml --moodle sheet.csv";
    let (ran, results) = course.results(&words(line));
    ran.expect(0, &[HEADING, "with Ana Núñez (orders 0."]);
    assert!(course.read("out/index.html").contains("href=\"copies.html\""));
    assert!(course.read("out/copies.html").contains("The same wrong output"));
    assert!(!course.read("out/copies-anonymous.html").contains("Beto"));

    let tested = course.run(&["test", "class/Ana Núñez", "class/=Beto", "--json", "t.json"]);
    course.run(&["test", "class/Ana Núñez", "--gradescope", "g.json"]);
    let pages = std::fs::read_dir(course.path("out/students")).unwrap();
    let pages = pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap());
    let files =
        ["sheet-filled.csv", "marks.csv", "j.xml", "t.json", "g.json"].map(|it| course.read(it));
    let stripped = serde_json::to_string(&results.clone().for_students()).unwrap();
    let texts: Vec<String> = pages.chain(files).chain([tested.stdout, stripped]).collect();
    assert_eq!(texts.len(), 11);
    for text in &texts {
        for secret in ["similar", "copies", "zzyzx", "stands", "with Ana"] {
            assert!(!text.to_lowercase().contains(&secret.to_lowercase()), "{secret} in {text}");
        }
        assert!(!(text.contains("<html") && text.contains("Beto") && text.contains("Núñez")));
    }
    assert!(!course.read("sheet-filled.csv").contains("Beto"));

    // The cache follows the sources, and Ana's marks are the same with no copy in the class.
    course.run(&words("grade class")).expect(0, &[HEADING]);
    course.write("class/=Beto/src/Orders.py", "print(2)\n");
    let (ran, alone) = course.results(&words("grade class"));
    assert!(!ran.stdout.contains("similar"));
    assert_eq!(alone.submissions[1].score, results.submissions[1].score);
}

#[test]
fn shards_compare_the_whole_class_or_the_merge_says_so() {
    if lacks("python3") {
        return;
    }
    let course = course();
    for part in 1..=2 {
        course
            .run(&words(&format!("grade class --shard {part}/2 --json {part}.json")))
            .expect(0, &[]);
    }
    let (ran, merged) = course.results(&words("report 2.json 1.json --html out"));
    ran.expect(0, &[HEADING]);
    assert_eq!(merged.copies, course.results(&words("grade class")).1.copies);
    assert!(course.read("out/copies.html").contains("zzyzx"));

    let mut first: serde_json::Value = serde_json::from_str(&course.read("1.json")).unwrap();
    first.as_object_mut().unwrap().remove("copies");
    course.write("1.json", first.to_string());
    course.run(&words("report 1.json 2.json")).expect(0, &["did not look for similar programs"]);
}
