/* exported Results */

/** A copy of the daemon's results in brief. Emits "results" with the ids that changed, and "status". */
var Results = {
  _briefs: new Map(),
  _followed: null,

  start() {
    Addon.on("state", () => this._follow());
  },

  get(item) {
    return this._briefs.get(Libraries.id(item));
  },

  /** The one word for a result: a key of `Text.SYMBOLS`, or null. */
  stateOf({ verdict, flags, attention, pending }) {
    if (!verdict) return pending ? "pending" : null;
    if (attention && flags.includes("retracted")) return "retracted";
    return flags.includes("accepted") && !attention ? "accepted" : verdict;
  },

  async readStatus() {
    const status = await Daemon.get("status");
    Addon.emit("status", status);
    return status;
  },

  async _follow() {
    const { link } = Daemon;
    if (!link || this._followed === link) return;
    this._followed = link;
    let cursor = 0;
    let wait = 0;
    while (Daemon.link === link) {
      try {
        const page = await Daemon.get(`results?after=${cursor}&wait=${wait}`);
        this._take(page, page.reset || cursor === 0);
        cursor = page.cursor;
        if (page.more) continue;
        const { audits } = await this.readStatus();
        const auditing = audits.some((audit) => audit.state === "running");
        wait = auditing ? 1 : 25;
        await Zotero.Promise.delay(auditing ? 1000 : 100);
      } catch (error) {
        Addon.log(error);
        await Zotero.Promise.delay(5000);
      }
    }
  },

  _take({ results, removed }, afresh) {
    const gone = afresh ? [...this._briefs.keys()] : removed;
    gone.forEach((id) => this._briefs.delete(id));
    for (const { id, verdict, flags, attention, pending } of results) {
      this._briefs.set(id, { verdict, flags, attention, pending });
    }
    const ids = new Set([...gone, ...results.map((result) => result.id)]);
    if (ids.size) Addon.emit("results", ids);
  },
};
