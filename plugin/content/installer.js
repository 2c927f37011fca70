/* exported Installer */

/** Installs the daemon's wheel, which the .xpi carries, into a folder of the Zotero profile, using a pinned uv. */
var Installer = {
  PYTHON: ">=3.11,<3.14", // the versions that Trigpoint declares
  folder: PathUtils.join(PathUtils.profileDir, "trigpoint"),

  /** The `trigpoint` program, where an installation puts it. */
  get command() {
    const program = Zotero.isWin ? ["Scripts", "trigpoint.exe"] : ["bin", "trigpoint"];
    return PathUtils.join(this.folder, "environment", ...program);
  },

  /** Resolves to whether the user agrees to the downloads. Nothing is fetched before that. */
  async ask(window) {
    const { version } = await this._read("uv.json");
    const choice = Zotero.Prompt.confirm({
      window,
      title: Text.get("install-title"),
      text: Text.get("install-question", { version, folder: this.folder }),
      button0: Text.get("install-agree"),
      button1: Zotero.Prompt.BUTTON_TITLE_CANCEL,
    });
    return choice === 0;
  },

  /** `onStep` is told the id of each step's message. */
  async install(onStep) {
    const downloads = PathUtils.join(this.folder, "downloads");
    const environment = PathUtils.join(this.folder, "environment");
    await IOUtils.makeDirectory(downloads);
    try {
      onStep("install-uv");
      const uv = await this._fetchUv(downloads);
      onStep("install-python");
      await this._run(uv, ["venv", "--clear", "--no-project", "--python", this.PYTHON, environment]);
      onStep("install-daemon");
      const name = `trigpoint-${Addon.version}-py3-none-any.whl`;
      const wheel = PathUtils.join(downloads, name);
      await IOUtils.write(wheel, await (await fetch(Addon.rootURI + name)).bytes());
      await this._run(uv, ["pip", "install", "--python", environment, wheel]);
    } finally {
      await IOUtils.remove(downloads, { recursive: true });
    }
  },

  async stop() {
    await this._process?.kill();
  },

  async _read(name) {
    return (await fetch(Addon.rootURI + name)).json();
  },

  async _fetchUv(downloads) {
    const { version, wheels } = await this._read("uv.json");
    const platform = `${Services.appinfo.OS}-${Services.appinfo.XPCOMABI.startsWith("aarch64") ? "aarch64" : "x86_64"}`;
    if (!wheels[platform]) throw new Error(Text.get("install-no-uv", { platform }));
    const { url, sha256 } = wheels[platform];

    const options = { responseType: "arraybuffer", timeout: 15 * 60 * 1000, errorDelayMax: 0 };
    const { response } = await Zotero.HTTP.request("GET", url, options).catch(() => {
      throw new Error(Text.get("install-no-download", { host: new URL(url).host }));
    });
    const archive = PathUtils.join(downloads, "uv.zip");
    await IOUtils.write(archive, new Uint8Array(response));
    if ((await IOUtils.computeHexDigest(archive, "sha256")) !== sha256) throw new Error(Text.get("install-bad-hash"));

    const name = Zotero.isWin ? "uv.exe" : "uv";
    const uv = PathUtils.join(downloads, name);
    const zip = Cc["@mozilla.org/libjar/zip-reader;1"].createInstance(Ci.nsIZipReader);
    zip.open(Zotero.File.pathToFile(archive));
    try {
      zip.extract(`uv-${version}.data/scripts/${name}`, Zotero.File.pathToFile(uv));
    } finally {
      zip.close();
    }
    await IOUtils.setPermissions(uv, 0o700);
    return uv;
  },

  async _run(uv, words) {
    const { process, ended } = await Launcher.spawn(uv, [...words, "--quiet", "--no-cache"], {
      UV_PYTHON_INSTALL_DIR: PathUtils.join(this.folder, "python"),
    });
    this._process = process;
    const { exitCode, output } = await ended;
    this._process = null;
    if (exitCode) throw new Error(output || Text.get("exit-code", { code: String(exitCode) }));
  },
};
