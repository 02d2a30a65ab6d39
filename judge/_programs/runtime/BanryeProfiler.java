import java.io.*;
import java.lang.reflect.*;

/** Runs the main class that it is given, and samples its stack. See ../profiles.py. */
public final class BanryeProfiler {
    private static PrintStream report;

    private static boolean isUsers(StackTraceElement frame) {
        return frame.getModuleName() == null && !frame.getClassName().startsWith("Banrye");
    }

    /** Writes: whether it is dying, its memory, its depth, and its line, function and library call. */
    private static void sample(StackTraceElement[] frames, boolean isFatal) {
        for (int index = 0; index < frames.length; index++) {
            if (!isUsers(frames[index])) continue;
            // An overflow strikes at a function's entry, and the call is in the frame above.
            boolean isOverflow = isFatal && frames.length > 1000 && isUsers(frames[index + 1]);
            StackTraceElement own = frames[isOverflow ? index + 1 : index];
            StackTraceElement callee = index > 0 ? frames[index - 1] : null;
            long kb = (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1024;
            StringBuilder row = new StringBuilder().append(isFatal ? 1 : 0).append('\t').append(kb);
            row.append('\t').append(frames.length).append('\t').append(own.getLineNumber());
            row.append('\t').append(own.getMethodName()).append('\t');
            if (callee != null) row.append(callee.getClassName()).append('.').append(callee.getMethodName());
            report.println(row);
            return;
        }
    }

    public static void main(String[] arguments) throws Throwable {
        report = new PrintStream(new FileOutputStream("banrye-report"), true);
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        Thread sampler = new Thread() {
            @Override
            public void run() {
                for (Thread[] threads = new Thread[16]; ; ) {
                    try {
                        Thread.sleep(4);
                        for (int index = group.enumerate(threads); index-- > 0; )
                            if (threads[index].getState() == State.RUNNABLE) sample(threads[index].getStackTrace(), false);
                    } catch (InterruptedException | OutOfMemoryError error) {
                        return;
                    }
                }
            }
        };
        sampler.setDaemon(true);
        if (!arguments[1].equals("depth")) sampler.start();
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                while (error.getCause() != null) error = error.getCause();
                sample(error.getStackTrace(), true);
                Runtime.getRuntime().halt(1);
            }
        });
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
    }
}
