//! Saving reports and loading results.

use std::fs;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use cotejo::report::{self, LoadError, Locale};
use cotejo::results::Results;

use super::sample::*;
use super::{json, render};

#[test]
fn results_come_back_as_they_were_saved() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("new/results.json");
    report::save(&path, |out| report::json(&class(), out)).unwrap();
    assert_eq!(report::load(&path).unwrap(), class());

    let text = format!("\u{FEFF}{}", fs::read_to_string(&path).unwrap());
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(report::load(&path).unwrap(), class(), "as PowerShell redirects it");
}

/// The file stands for results that users have kept: never write it again.
#[test]
fn a_file_in_format_1_keeps_opening_with_its_marks() {
    let stored = report::load(Path::new("tests/it/report/format-1.json")).unwrap();
    let scores: Vec<_> = stored.submissions.iter().map(|it| it.score).collect();
    assert_eq!(scores, [Some(30.0), Some(8.333333), Some(7.333333), None, None]);
    assert_eq!(marked(stored.clone()), stored);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("marks.csv");
    fs::write(&path, "old").unwrap();
    let failed = report::save(&path, |out| {
        out.write_all(&[b'x'; 200_000]).and(Err(io::Error::other("full")))
    });
    assert!(failed.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

#[test]
fn a_saved_file_has_ordinary_permissions_and_keeps_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let [plain, saved, link] = ["plain", "saved", "link"].map(|name| dir.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    report::save(&saved, |out| out.write_all(b"one")).unwrap();
    assert_eq!(mode(&saved), mode(&plain));

    fs::set_permissions(&saved, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&saved, &link).unwrap();
    report::save(&link, |out| out.write_all(b"two")).unwrap();
    assert_eq!((fs::read_to_string(&saved).unwrap(), mode(&saved)), ("two".to_owned(), 0o600));
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let good = render(json, &class(), Locale::En);
    for (text, cause) in [
        (r#"{"format": 2, "shape": "new"}"#.to_owned(), "format 2"),
        ("submission,total\n".to_owned(), "not a results file"),
        (good[..good.len() / 2].to_owned(), "EOF"),
        (good.replace("team-02", "team-01"), "\"team-01\" is listed twice"),
        (good.replacen("\"orders\"", "\"other\"", 1), "does not list each problem"),
        (good.replacen("orders/1", "orders/9", 1), "is not a case of"),
    ] {
        let error = Results::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(matches!(report::load(sparse.path()), Err(LoadError::TooLarge(_))));
}
