# The language table. docs/languages.md describes the keys, and how to override them.
format: 1
languages:
  c:
    name: C
    extensions: [.c]
    family: c
    tool: [gcc, clang, cc]
    install: a C compiler (sudo apt install gcc)
    flags: -O2 -static -std=gnu11
    compile: "{tool} {flags} {sources} -o program -lm -pthread"
    run: "{build}/program"
  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++, .cp, .C]
    family: c
    tool: [g++, clang++, c++]
    install: a C++ compiler (sudo apt install g++)
    flags: -O2 -static -std=gnu++17
    compile: "{tool} {flags} {sources} -o program -pthread"
    run: "{build}/program"
  java:
    name: Java
    extensions: [.java]
    family: java
    tool: javac
    locate: -J-XshowSettings:properties -version
    located: java\.home = (.+)
    install: a JDK (sudo apt install default-jdk-headless)
    flags: -encoding UTF-8 -nowarn -proc:none -XDstringConcat=inline
    compile: >-
      {tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss16m
      {flags} -d . {sources}
    run: &jvm >-
      {java} -XX:+UseSerialGC -XX:-UsePerfData -XX:-UseContainerSupport -XX:ActiveProcessorCount=2
      -XX:+DisableAttachMechanism -Xshare:auto -Xlog:disable -XX:MaxJavaStackTraceDepth=64
      -Xmx{memory_mb}m -Xms{start_heap_mb}m -Xmn{young_heap_mb}m -Xss{thread_stack_mb}m
      -XX:StackReservedPages=0 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=.
      -cp {classpath} {main}
  kotlin:
    name: Kotlin
    extensions: [.kt]
    family: kotlin
    tool: kotlinc
    install: the Kotlin compiler (sudo apt install kotlin)
    flags: -nowarn
    compile: "{tool} -J-Xmx1g -J-XX:-UsePerfData {flags} {sources} -include-runtime -d program.jar"
    run: *jvm
  python:
    name: Python
    extensions: [.py, .py3, .pyw]
    family: python
    tool: "{python}"
    install: Python 3 (sudo apt install python3)
    compile: &check-syntax "{tool} -SsB _banrye.py --compile {sources}"
    run: &bootstrap "{tool} -SsB {build}/_banrye.py"
    env: &fixed-hashes {PYTHONHASHSEED: 0, PYTHONUTF8: 1}
  pypy:
    name: PyPy
    extensions: [.pypy]
    family: python
    tool: [pypy3, pypy]
    locate: -c "import sys; print(sys.base_prefix)"
    install: PyPy 3 (sudo apt install pypy3)
    compile: *check-syntax
    run: *bootstrap
    env: {<<: *fixed-hashes, PYPY_GC_NURSERY: 4M}
  javascript:
    name: JavaScript
    extensions: [.js, .cjs, .mjs]
    family: javascript
    tool: [node, nodejs]
    locate: -p "path.resolve(process.execPath, '../..')"
    install: Node.js (sudo apt install nodejs)
    compile: "{tool} --check {main}"
    run: >-
      {tool} --max-old-space-size={memory_mb} --stack-size={script_stack_kb} --v8-pool-size=1
      --require {build}/_banrye.cjs {build}/{main}
  go:
    name: Go
    extensions: [.go]
    family: go
    tool: go
    locate: env GOROOT
    install: Go (sudo apt install golang-go)
    compile: "{tool} build -buildmode=exe -p 2 {flags} -o program {sources}"
    run: "{build}/program"
    env: {GOMAXPROCS: 2, CGO_ENABLED: 0, GO111MODULE: "off", GOTOOLCHAIN: local}
  rust:
    name: Rust
    extensions: [.rs]
    family: rust
    tool: rustc
    locate: --print sysroot
    install: Rust (sudo apt install rustc)
    flags: -O --edition=2021 --cap-lints=allow
    compile: "{tool} {flags} {main} -o program"
    run: "{build}/program"
  executable:
    name: executable
    family: executable
    run: "{build}/{main}"
