/* exported Libraries */

/** Between Zotero's objects and the daemon's names for them: `user`, `group-123`, `user/ABCD2345`. */
var Libraries = {
  /** My Library and the groups. Feeds hold no references of the user's. */
  all() {
    return Zotero.Libraries.getAll().filter((library) => this.name(library.libraryID));
  },

  name(libraryID) {
    const library = Zotero.Libraries.exists(libraryID) && Zotero.Libraries.get(libraryID);
    if (library.libraryType === "user") return "user";
    return library.libraryType === "group" ? `group-${library.groupID}` : null;
  },

  find(name) {
    return this.all().find((library) => this.name(library.libraryID) === name);
  },

  /** The id of an item or a collection. */
  id(object) {
    return `${this.name(object.libraryID)}/${object.key}`;
  },

  /** Zotero's number for the item with this id, or false. */
  itemID(id) {
    const [name, key] = id.split("/");
    const library = this.find(name);
    return Boolean(library && key) && Zotero.Items.getIDFromLibraryAndKey(library.libraryID, key);
  },

  isReference(item) {
    return Boolean(item?.isRegularItem() && !item.deleted && this.name(item.libraryID));
  },
};
