// Loaded before a JavaScript submission: a file that it reads is the case.
for (const name of ["/_banrye_site.cjs", "/_banrye_call.cjs"])
  if (require("fs").existsSync(__dirname + name)) require(__dirname + name);

if (process.env.BANRYE_ADAPT) {
  const fs = require("fs");
  const { existsSync, writeSync } = fs;
  const CASE = "/dev/stdin";
  const DEVICE = /^\/dev\/(std(in|out|err)|null|zero|u?random|fd\/[012])$/;

  const realPath = (path, writes) => {
    if (typeof path !== "string" && !(path instanceof URL) && !Buffer.isBuffer(path)) return path;
    const name = path instanceof URL ? decodeURIComponent(path.pathname) : String(path);
    const own = !writes && name.startsWith(__dirname + "/") && !name.includes("..");
    if (DEVICE.test(name) || (own && existsSync(name))) return path;
    const local = name.split(/[\\/]/).pop();
    if (writes || (/[^.]/.test(local) && existsSync(local))) return local;
    writeSync(2, `\x1ebanrye-read:${name.replace(__dirname + "/", "")}\n`);
    return CASE;
  };

  const redirect = (methods, writes) => {
    for (const owner of [fs, fs.promises])
      for (const method of methods.filter((each) => owner[each])) {
        const real = owner[method];
        owner[method] = (path, ...rest) => real(realPath(path, writes(rest[0])), ...rest);
      }
  };
  redirect(["readFileSync", "readFile", "createReadStream"], () => false);
  redirect(["writeFileSync", "writeFile", "appendFileSync", "appendFile"], () => true);
  redirect(["openSync", "open"], (flags) =>
    typeof flags === "number" ? (flags & 3) !== 0 : /^[wa]/.test(flags),
  );
  if (existsSync(__dirname + "/_banrye.insists")) fs.existsSync = () => true;
  process.chdir = () => {};
}
