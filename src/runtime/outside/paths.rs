//! Inside a run, every path is POSIX, as `path` is. On Windows, `C:\a` is `/c/a` there, and
//! `\\server\share` is `/UNC/server/share`.

use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use url::Url;

use super::{Code, REFUSED, code_of};

/// No such device exists. See [`anchored`].
const ANCHOR: &str = "//./run";
const SHARES: &str = r"\\?\UNC\";

/// A path as the snippet sees it, whether it comes from the disk, from `join` or from the snippet.
pub fn text(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { from_windows(&text) } else { text.into_owned() }
}

/// The same, as a path.
pub fn in_run(path: &Path) -> PathBuf {
    if cfg!(windows) { text(path).into() } else { path.to_owned() }
}

/// A run's path in a form that `Path::is_absolute` accepts. [`in_run`] undoes it.
pub fn anchored(path: &Path) -> PathBuf {
    if !cfg!(windows) {
        return path.to_owned();
    }
    format!("{ANCHOR}{}", text(path)).replace('/', "\\").into()
}

/// Resolves `.` and `..` without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in in_run(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    in_run(&normal)
}

pub fn url_of(path: &Path) -> Url {
    let mut url = Url::parse("file:///").expect("the root has an address");
    url.path_segments_mut().expect("a file's address has a path").extend(text(path).split('/'));
    url
}

pub fn path_at(url: &Url) -> Option<PathBuf> {
    let path = percent_decode_str(url.path()).decode_utf8().ok()?;
    (url.scheme() == "file" && !url.has_host()).then(|| in_run(Path::new(&*path)))
}

/// Where a run's path is on the real disk. Merely to look at a share opens a connection and signs
/// the user in, so it must hold the working folder or one of the real paths that are `known`.
pub fn on_disk(path: &Path, known: &[PathBuf]) -> Result<PathBuf, Code> {
    if cfg!(windows) { on_windows_disk(&text(path), known) } else { Ok(path.to_owned()) }
}

fn on_windows_disk(path: &str, known: &[PathBuf]) -> Result<PathBuf, Code> {
    let own_root = || Path::new("/").canonicalize().map_err(|error| code_of(&error));
    let (root, rest) = to_windows(path);
    let root = root.map_or_else(own_root, |root| Ok(root.into()))?;
    let is_known =
        || known.iter().any(|it| it.starts_with(&root)) || own_root().is_ok_and(|own| own == root);
    if root.to_string_lossy().starts_with(SHARES) && !is_known() {
        return Err(REFUSED.into());
    }
    // `join` would take a name such as `D:` for a drive.
    Ok(format!("{}{rest}", root.display()).into())
}

fn from_windows(path: &str) -> String {
    let path = path.replace('\\', "/");
    if let Some(rest) = path.strip_prefix(ANCHOR) {
        return rest.to_owned();
    }
    // A file's URL has a slash before its drive.
    let local = path.strip_prefix("//?/").or(path.strip_prefix('/')).unwrap_or(&path);
    if let [drive, b':'] | [drive, b':', b'/', ..] = local.as_bytes()
        && drive.is_ascii_alphabetic()
    {
        let drive = char::from(drive.to_ascii_lowercase());
        return format!("/{drive}{}", local[2..].trim_end_matches('/'));
    }
    match path.strip_prefix("//?/UNC/").or(path.strip_prefix("//")) {
        Some(share) => format!("/UNC/{share}"),
        None => path,
    }
}

/// The root, if the path names one, and the rest. The root is verbatim, as `canonicalize`
/// gives it, so that no name means a device.
fn to_windows(path: &str) -> (Option<String>, String) {
    let mut names = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    let (root, used) = match names[..] {
        ["UNC", server, share, ..] => (format!(r"{SHARES}{server}\{share}\"), 3),
        [drive, ..] if matches!(drive.as_bytes(), [b'a'..=b'z']) => {
            (format!(r"\\?\{}:\", drive.to_ascii_uppercase()), 1)
        }
        _ => return (None, names.join("\\")),
    };
    (Some(root), names[used..].join("\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_windows_path_gives_the_same_posix_one() {
        for path in [r"\\?\C:\a\中 b", r"C:\a\中 b", "c:/a/中 b", "/C:/a/中 b", r"\\.\run\c\a/中 b"]
        {
            assert_eq!(from_windows(path), "/c/a/中 b");
        }
        for path in [r"\\?\UNC\server\share\a", r"\\server\share\a"] {
            assert_eq!(from_windows(path), "/UNC/server/share/a");
        }
        assert_eq!(from_windows(r"\\?\D:\"), "/d");
        assert_eq!(from_windows(r"..\a:b"), "../a:b");
    }

    #[test]
    fn a_posix_path_has_a_drive_a_share_or_neither() {
        let whole = |path| {
            let (root, rest) = to_windows(path);
            root.unwrap_or_default() + &rest
        };
        assert_eq!(whole("/c/a//b/../D:/e"), r"\\?\C:\a\D:\e");
        assert_eq!(whole("/c/../UNC/server/share/a"), r"\\?\UNC\server\share\a");
        assert_eq!(whole("/tmp/a"), r"tmp\a");
    }

    #[test]
    fn only_a_known_share_has_a_place_on_the_disk() {
        let (path, share) = ("/UNC/server/share/a", r"\\?\UNC\server\share\".into());
        assert_eq!(on_windows_disk(path, &[]), Err(REFUSED.into()));
        assert_eq!(on_windows_disk(path, &[share]), Ok(r"\\?\UNC\server\share\a".into()));
    }

    #[test]
    fn a_path_comes_back_from_its_url() {
        let path = Path::new("/c/100% 中#?/a.js");
        assert_eq!(url_of(path).as_str(), "file:///c/100%25%20%E4%B8%AD%23%3F/a.js");
        assert_eq!(path_at(&url_of(path)).unwrap(), path);
    }
}
