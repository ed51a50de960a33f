//! How the calls come out depends on the machine, so these assert only what must hold on any: no wrong call.

use cotejo::results::{Doubt, Verdict};

use super::course_with;
use crate::course::{lacks, problem_of};

#[test]
fn a_square_is_not_cleared_and_a_heap_is_not_accused() {
    if lacks("g++") {
        return;
    }
    let course = course_with(&["orders-heap-cpp", "orders-search-the-heap"]);
    let (ran, results) =
        course.results(&["scale", "class/orders-heap-cpp", "class/orders-search-the-heap"]);
    let [heap, square] = ["orders-heap-cpp", "orders-search-the-heap"]
        .map(|name| problem_of(&results, name).growth.as_ref().unwrap());
    assert_ne!(heap.within_bound, Some(false), "{heap:?}");
    assert_ne!(square.within_bound, Some(true), "{square:?}");
    assert!(square.exponent > heap.exponent, "{}", ran.stdout);
    assert!(ran.stdout.contains("the bound is n log n"));
}

#[test]
fn a_wrong_answer_ends_the_measurement() {
    if lacks("g++") {
        return;
    }
    let (ran, results) = course_with(&["orders-higher-priority-first"])
        .results(&["scale", "class/orders-higher-priority-first"]);
    ran.expect(1, &[]);
    let growth = problem_of(&results, "orders-higher-priority-first").growth.as_ref().unwrap();
    assert!(matches!(
        (growth.within_bound, &growth.doubt),
        (None, Some(Doubt::Failed { verdict: Verdict::WrongAnswer, .. }))
    ));
}
