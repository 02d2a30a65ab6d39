/** Appended to a Kotlin submission: a file that it reads is the case. */
object BanryeFiles {
    private fun local(path: String) = path.substringAfterLast('/').substringAfterLast('\\')

    private fun isDevice(path: String) = path.startsWith("/dev/") && ".." !in path

    fun read(path: String): String {
        if (isDevice(path)) return path
        if (java.io.File(local(path)).isFile) return local(path)
        System.err.println("\u001ebanrye-read:$path")
        return "/dev/stdin"
    }

    fun write(path: String) = if (isDevice(path)) path else local(path)

    fun name(vararg parts: Any): String {
        val path = parts.last().toString()
        return if (Regex("(?i)out|result|log|debug").containsMatchIn(local(path))) write(path) else read(path)
    }

    fun <T> read(alreadyNamed: T) = alreadyNamed

    fun <T> write(alreadyNamed: T) = alreadyNamed
}
