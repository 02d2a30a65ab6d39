/** Appended to a Kotlin submission: a file that it reads is the case, and one it writes is local. */
object BanryeFiles {
    const val INSISTS = @INSISTS@ // it cannot go on unless its file exists

    private fun local(path: String) = path.substringAfterLast('/').substringAfterLast('\\')

    private fun isDevice(path: String) =
        path.startsWith("/dev/") && Regex("/dev/(std(in|out|err)|null|zero|u?random|fd/[012])").matches(path)

    fun write(path: String): String = if (isDevice(path)) path else local(path)

    fun read(path: String): String {
        if (isDevice(path) || java.io.File(local(path)).isFile) return write(path)
        System.err.println("\u001ebanrye-read:$path")
        return "/dev/stdin"
    }

    fun read(file: java.io.File): java.io.File = java.io.File(read(file.path))
    fun write(file: java.io.File): java.io.File = java.io.File(write(file.path))
    fun scan(file: java.io.File): java.io.File = read(file)
    fun probe(file: java.io.File): java.io.File = if (INSISTS) java.io.File("/dev/stdin") else write(file)

    fun read(path: java.nio.file.Path): java.nio.file.Path = read(path.toFile()).toPath()
    fun write(path: java.nio.file.Path): java.nio.file.Path = write(path.toFile()).toPath()
    fun scan(path: java.nio.file.Path): java.nio.file.Path = read(path)
    fun probe(path: java.nio.file.Path): java.nio.file.Path = probe(path.toFile()).toPath()

    fun <T> read(notAPath: T) = notAPath
    fun <T> write(notAPath: T) = notAPath
    fun <T> scan(notAPath: T) = notAPath
}

fun java.io.File.banryeRead() = BanryeFiles.read(this)
fun java.io.File.banryeWrite() = BanryeFiles.write(this)
fun java.io.File.banryeProbe() = BanryeFiles.probe(this)
fun java.nio.file.Path.banryeRead() = BanryeFiles.read(this)
fun java.nio.file.Path.banryeWrite() = BanryeFiles.write(this)
fun java.nio.file.Path.banryeProbe() = BanryeFiles.probe(this)
fun <T> T.banryeRead() = this
fun <T> T.banryeWrite() = this
fun <T> T.banryeProbe() = this
