use super::*;

fn key(name: &str) -> Key {
    KeyBuilder::new(name).finish()
}

fn cut_short(cache: &Cache, key: Key, by: u64) {
    let file = File::options().write(true).open(cache.path(key).unwrap()).unwrap();
    file.set_len(file.metadata().unwrap().len() - by).unwrap();
}

#[test]
fn fields_do_not_run_together() {
    let of = |first, second| KeyBuilder::new("k").bytes(first).bytes(second).finish();
    assert_ne!(of("ab", "c"), of("a", "bc"));
}

#[test]
fn an_entry_cut_short_is_a_miss() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path(), CAPACITY);
    cache.put(key("a"), &vec![1, 2, 3]);
    assert_eq!(cache.get::<Vec<u8>>(key("a")), Some(vec![1, 2, 3]));
    cut_short(&cache, key("a"), 1);
    assert_eq!(cache.get::<Vec<u8>>(key("a")), None);
}

#[test]
fn a_damaged_line_loses_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path(), CAPACITY);
    let journal = cache.journal(key("j"));
    journal.put(key("a"), &100);
    journal.put(key("b"), &200);
    cut_short(&cache, key("j"), 1);
    journal.put(key("c"), &300);
    let read = cache.journal(key("j"));
    assert_eq!(
        ["a", "b", "c"].map(|name| read.get::<u32>(key(name))),
        [Some(100), None, Some(300)]
    );
}

#[test]
fn the_oldest_entries_go_first_and_other_files_stay() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), [0; 100_000]).unwrap();
    let cache = Cache::at(folder.path(), Bytes::kib(64));
    for number in 0..40 {
        let name = key(&number.to_string());
        cache.put_bytes(name, &[0; 8000]);
        let used = SystemTime::now() - Duration::from_secs(100 - number);
        File::open(cache.path(name).unwrap()).unwrap().set_modified(used).unwrap();
    }
    cache.trim();
    let kept: Vec<u64> =
        (0..40).filter(|number| cache.bytes(key(&number.to_string())).is_some()).collect();
    assert_eq!(kept, (32..40).collect::<Vec<_>>());
    assert!(folder.path().join("notes.txt").exists());
}
