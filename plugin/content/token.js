/* exported Token */

/** The daemon's token and port, which it keeps in its state folder, and the proofs made with the token. */
var Token = {
  /** The same folder that the daemon chooses. */
  folder() {
    const home = Services.dirsvc.get("Home", Ci.nsIFile).path;
    const chosen = Services.env.get("TRIGPOINT_HOME").replace(/^~(?=$|[\\/])/, () => home);
    if (chosen) return chosen;
    if (Zotero.isWin) return PathUtils.join(Services.env.get("LOCALAPPDATA"), "trigpoint");
    const usual = Zotero.isMac ? ["Library", "Application Support"] : [".local", "share"];
    return PathUtils.join(Services.env.get("XDG_DATA_HOME") || PathUtils.join(home, ...usual), "trigpoint");
  },

  /** The text of `token` or `port`, or null if the daemon has not written it. */
  async read(name) {
    try {
      return (await IOUtils.readUTF8(PathUtils.join(this.folder(), name))).trim() || null;
    } catch {
      return null;
    }
  },

  /** The hex HMAC-SHA256 of a text. */
  async sign(token, text) {
    const bytes = (string) => new TextEncoder().encode(string);
    const key = await crypto.subtle.importKey("raw", bytes(token), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    return new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(text))).toHex();
  },

  /** Compares digests under a fresh key, so that the time taken tells nothing of the token. */
  async same(one, other) {
    const key = crypto.randomUUID();
    return (await this.sign(key, one)) === (await this.sign(key, other));
  },
};
