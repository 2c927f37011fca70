/* exported Pane */

/** The section of the item pane. */
var Pane = {
  _sections: new WeakMap(),

  start() {
    this._id = Zotero.ItemPaneManager.registerSection({
      paneID: "trigpoint",
      pluginID: Addon.id,
      header: { l10nID: "trigpoint-section", icon: Addon.icon },
      sidenav: { l10nID: "trigpoint-sidenav", icon: `${Addon.rootURI}icons/sidenav.svg` },
      onDestroy: ({ body }) => this._sections.get(body)?.close(),
      onItemChange: ({ item, setEnabled }) => setEnabled(Libraries.isReference(item)),
      onRender: (properties) => {
        const { body } = properties;
        if (!this._sections.has(body)) this._sections.set(body, new this.Section(body));
        this._sections.get(body).show(properties);
      },
    });
  },

  /** Selects those of the items that are in the first one's library. If that is one item, scrolls to its section. */
  async reveal(window, ids) {
    const library = ids[0]?.split("/")[0];
    await Libraries.find(library)?.waitForDataLoad("item");
    const itemIDs = ids.filter((id) => id.startsWith(`${library}/`)).map((id) => Libraries.itemID(id)).filter(Boolean);
    if (!itemIDs.length) return;
    await window.ZoteroPane.selectItems([...new Set(itemIDs)]);
    if (itemIDs.length === 1) await window.document.getElementById("zotero-item-details").scrollToPane(this._id);
  },

  libraryOnShow({ ZoteroPane }) {
    return ZoteroPane.getSelectedLibraryIDs?.()[0] ?? ZoteroPane.getSelectedLibraryID();
  },

  Section: class {
    #h; #item; #editable; #summarise; #drawn; #listeners;
    #loads = 0;
    #acting = false;

    constructor(body) {
      this.#h = Dom.maker(body.ownerDocument);
      this.content = this.#h("div.trigpoint-stack");
      this.failure = this.#h("p.trigpoint-failure", { role: "alert" });
      Dom.fill(body, this.#h("div.trigpoint.trigpoint-pane", {}, this.failure, this.content));
      this.#listeners = [
        Addon.on("state", () => this.#load()),
        Addon.on("results", (ids) => this.#item && ids.has(Libraries.id(this.#item)) && this.#load()),
      ];
    }

    close() {
      this.#listeners.forEach((stop) => stop());
    }

    show({ item, editable, setSectionSummary }) {
      if (item !== this.#item) {
        // Not for a moment may one item's verdict or buttons stand under another's title.
        this.#drawn = null;
        Dom.fill(this.content);
        Dom.fill(this.failure);
        setSectionSummary("");
      }
      this.#item = Libraries.isReference(item) ? item : null;
      this.#editable = editable;
      this.#summarise = setSectionSummary;
      this.#load();
    }

    async #load() {
      const load = ++this.#loads;
      if (!this.#item) return;
      let full = null;
      try {
        full = await Daemon.get(`results/${Libraries.id(this.#item)}`);
      } catch (error) {
        if (error.status && error.status !== 404 && load === this.#loads) Dom.fill(this.failure, error.message);
      }
      if (load === this.#loads && Addon.running) this.#draw(full);
    }

    #draw(full) {
      // Redrawing what has not changed would close a preview, or wipe a reason half typed.
      const drawn = JSON.stringify([full, this.#editable, Connection.problem()]);
      if (drawn === this.#drawn) return;
      this.#drawn = drawn;

      const { content } = this;
      const hadFocus = content.matches(":focus-within");
      const wasOpen = content.querySelector("details")?.open;
      const state = full && Results.stateOf(full);
      this.#summarise(state ? Text.verdict(state) : "");
      Dom.fill(content,
        Connection.notice(this.#h),
        Daemon.link && (full?.verdict ? this.#result(full) : this.#unchecked(full)));
      if (wasOpen) content.querySelector("details")?.setAttribute("open", "");
      if (hadFocus) content.querySelector(".trigpoint-title, button")?.focus();
    }

    #unchecked(full) {
      const h = this.#h;
      const words = Text.get(full?.pending ? "checking" : "unchecked");
      return [h("p.trigpoint-title", { tabindex: -1, role: "status" }, words), this.#buttons(full, "verify")];
    }

    #result(full) {
      const h = this.#h;
      const { view } = full;
      return [
        Evidence.verdict(h, full),
        this.#buttons(full, "verify-again"),
        new Findings(h, full, { editable: this.#editable, act: (request) => this.#act(request) }).cards(),
        Evidence.advice(h, view.advice),
        Evidence.links(h, "records", view.records),
        Evidence.links(h, "related", view.related),
        Evidence.links(h, "near-misses", view.near_misses),
        Evidence.indexes(h, view.indexes),
        Evidence.allFields(h, view),
        full.unwritten && h("p.trigpoint-quiet", { "data-part": "unwritten" }, full.unwritten),
        h("p.trigpoint-caveat", {}, Text.translated("caveat", view.verdict, view.caveat)),
      ];
    }

    #buttons(full, verify) {
      const h = this.#h;
      const ids = [Libraries.id(this.#item)];
      const undo = () => this.#act(() => Daemon.post("undo", { change: full.undo }));
      return h("div.trigpoint-actions", {},
        full?.undo && this.#editable && h.button("undo", undo),
        h.button(verify, () => this.#act(() => Daemon.post("verify", { ids }))));
    }

    async #act(request) {
      if (this.#acting) return;
      const item = this.#item;
      this.#acting = true;
      this.content.setAttribute("aria-busy", "true");
      Dom.fill(this.failure);
      try {
        await request();
      } catch (error) {
        if (item !== this.#item) Banner.fail(error);
        else if (!(error instanceof Daemon.Unreachable)) {
          Dom.fill(this.failure, error.message);
          this.failure.scrollIntoView({ block: "nearest" });
        }
      }
      await this.#load();
      this.#acting = false;
      this.content.removeAttribute("aria-busy");
    }
  },
};
