/** Appended to a submission that uses Java 25's java.lang.IO. */
final class IO {
    private static java.io.BufferedReader lines;

    static void print(Object value) { System.out.print(value); }
    static void println(Object value) { System.out.println(value); }
    static void println() { System.out.println(); }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    static String readln() {
        if (lines == null) lines = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        try {
            return lines.readLine();
        } catch (java.io.IOException error) {
            throw new java.io.IOError(error);
        }
    }
}
