// Loaded before a JavaScript submission: a file that it reads is the case.
if (process.env.BANRYE_ADAPT) {
  const fs = require("fs");
  const { existsSync, writeSync } = fs;

  const realPath = (path, writes) => {
    if (typeof path === "number") return path;
    const name = path instanceof URL ? path.pathname : String(path);
    const own = name.startsWith(__dirname + "/") && existsSync(name);
    if ((own || /^\/(dev|proc)\//.test(name)) && !name.includes("..")) return path;
    const local = name.split(/[\\/]/).pop();
    if (writes || (/[^.]/.test(local) && existsSync(local))) return local;
    writeSync(2, `\x1ebanrye-read:${name.replace(__dirname + "/", "")}\n`);
    return "/dev/stdin";
  };

  const redirect = (owner, method, writes) => {
    const real = owner[method];
    owner[method] = (path, ...rest) => real(realPath(path, writes(rest[0])), ...rest);
  };
  const byFlags = (flags) => (typeof flags === "number" ? (flags & 3) !== 0 : /^[wa]/.test(flags));
  for (const method of ["readFileSync", "readFile", "createReadStream"]) redirect(fs, method, () => false);
  for (const method of ["writeFileSync", "appendFileSync"]) redirect(fs, method, () => true);
  for (const method of ["openSync", "open"]) redirect(fs, method, byFlags);
  redirect(fs.promises, "readFile", () => false);
}
