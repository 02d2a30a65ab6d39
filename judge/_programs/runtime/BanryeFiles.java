/** Appended to a Java submission: a file that it reads is the case, and one it writes is local. */
final class BanryeFiles {
    private static final String CASE = "/dev/stdin";
    private static final boolean INSISTS = @INSISTS@; // it cannot go on unless its file exists

    private static String local(String path) {
        return path.substring(java.lang.Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static boolean isDevice(String path) {
        return path.startsWith("/dev/") && path.matches("/dev/(std(in|out|err)|null|zero|u?random|fd/[012])");
    }

    private static boolean isAtHand(String path) {
        return isDevice(path) || new java.io.File(local(path)).isFile();
    }

    static String write(String path) {
        return isDevice(path) ? path : local(path);
    }

    static String read(String path) {
        if (isAtHand(path)) return write(path);
        java.lang.System.err.println("\u001ebanrye-read:" + path);
        return CASE;
    }

    /** Its use is not known yet, so it lies in the scratch folder and remembers its path. */
    private static final class Named extends java.io.File {
        final String given;

        Named(String given) {
            super(write(given));
            this.given = given;
        }

        public boolean exists() { return INSISTS || super.exists(); }
        public boolean isFile() { return INSISTS || super.isFile(); }
        public boolean canRead() { return INSISTS || super.canRead(); }
        public long length() { return super.exists() ? super.length() : new java.io.File(CASE).length(); }
        public java.io.File getParentFile() { return new java.io.File("."); }
    }

    static java.io.File file(Object name) { return new Named(name.toString()); }
    static java.io.File file(Object folder, String name) { return new Named(folder + "/" + name); }

    static java.io.File read(java.io.File file) {
        return new java.io.File(read(file instanceof Named ? ((Named) file).given : file.getPath()));
    }

    static java.nio.file.Path read(java.nio.file.Path path) { return java.nio.file.Paths.get(read(path.toString())); }
    static java.io.File write(java.io.File file) { return new java.io.File(write(file.getPath())); }
    static java.nio.file.Path write(java.nio.file.Path path) { return java.nio.file.Paths.get(write(path.toString())); }
    static java.io.File scan(java.io.File file) { return read(file); }
    static java.nio.file.Path scan(java.nio.file.Path path) { return read(path); }

    static java.nio.file.Path probe(java.nio.file.Path path) {
        return INSISTS ? java.nio.file.Paths.get(CASE) : write(path);
    }

    static java.io.InputStream stream(String path) {
        read(path);
        return java.lang.System.in;
    }

    static java.net.URL resource(String path) {
        try {
            return new java.io.File(read(path)).toURI().toURL();
        } catch (java.net.MalformedURLException error) {
            throw new IllegalArgumentException(error);
        }
    }

    static <T> T read(T notAPath) { return notAPath; }
    static <T> T write(T notAPath) { return notAPath; }
    static <T> T scan(T notAPath) { return notAPath; }
}
