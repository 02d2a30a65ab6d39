/** Appended to a Java submission: a file that it reads is the case. */
final class BanryeFiles {
    private static final String CASE = "/dev/stdin";

    private static String local(String path) {
        return path.substring(java.lang.Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static boolean isDevice(String path) {
        return path.startsWith("/dev/") && !path.contains("..");
    }

    static String read(String path) {
        if (isDevice(path)) return path;
        if (new java.io.File(local(path)).isFile()) return local(path);
        java.lang.System.err.println("\u001ebanrye-read:" + path);
        return CASE;
    }

    static String write(String path) {
        return isDevice(path) ? path : local(path);
    }

    /** A path that is only being named. Its use is not known yet, so its name has to tell. */
    static String name(Object... parts) {
        String path = String.valueOf(parts[parts.length - 1]);
        return local(path).matches("(?i).*(out|result|log|debug).*") && !local(path).matches("(?i).*input.*")
                ? write(path)
                : read(path);
    }

    static java.io.InputStream stream(String path) {
        read(path);
        return java.lang.System.in;
    }

    static <T> T read(T alreadyNamed) {
        return alreadyNamed;
    }

    static <T> T write(T alreadyNamed) {
        return alreadyNamed;
    }
}
