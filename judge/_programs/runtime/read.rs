// Appended to a Rust submission: a file that it reads is the case.
fn banrye_read<P: AsRef<std::path::Path>>(path: P) -> &'static str {
    if path.as_ref() != std::path::Path::new("/dev/stdin") {
        eprintln!("\x1ebanrye-read:{}", path.as_ref().display());
    }
    "/dev/stdin"
}
