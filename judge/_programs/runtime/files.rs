// Appended to a Rust submission: a file that it reads is the case, and one that it writes is local.
fn banrye_write<P: AsRef<std::path::Path>>(path: P) -> std::path::PathBuf {
    let name = path.as_ref().to_string_lossy();
    if ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"].contains(&&*name) {
        return path.as_ref().into();
    }
    name.rsplit(|c| c == '/' || c == '\\').next().unwrap_or("").into()
}

fn banrye_read<P: AsRef<std::path::Path>>(path: P) -> std::path::PathBuf {
    let local = banrye_write(&path);
    if local.exists() && !local.is_dir() {
        return local;
    }
    std::eprintln!("\x1ebanrye-read:{}", path.as_ref().display());
    "/dev/stdin".into()
}

fn banrye_text(path: &str) -> &'static str {
    Box::leak(std::fs::read_to_string(banrye_read(path)).unwrap().into_boxed_str())
}
