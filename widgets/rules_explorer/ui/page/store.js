// The browser's copy of kept work: see store.py. An entry is [when, value].

const FORGET_REMOVALS_AFTER = 90 * 24 * 3600 * 1000;

class Store {
  /** @type {Entries} */
  entries = {};
  followers = new Set();
  unsaved = new Set();
  refuses = false;
  prefix = "";

  open(account) {
    if (this.prefix) return;
    this.prefix = `rules-explorer:${encodeURIComponent(account)}/`;
    this.attempt(() => {
      for (const [place, text] of Object.entries(localStorage)) this.read(place, text);
      localStorage.setItem(this.prefix, ""); // to say at once if nothing can be kept
      localStorage.removeItem(this.prefix);
    });
    addEventListener("storage", ({ key, newValue }) => this.announce(this.read(key, newValue)));
  }

  attempt(use) {
    try {
      use();
      this.refuses = false;
    } catch {
      this.refuses = true;
    }
  }

  // Where version 0.2 kept its records, we find them under "released/".
  place(key) {
    return key.startsWith("released/") ? key.replace("released", "rules-explorer") : this.prefix + key;
  }

  // A damaged record is passed over, and stays where it is.
  read(place, text) {
    try {
      if (place.startsWith("rules-explorer/")) {
        return this.merge({ [place.replace("rules-explorer", "released")]: [1, JSON.parse(text)] });
      }
      if (!place.startsWith(this.prefix)) return {};
      const [at, value] = JSON.parse(text);
      if (value !== null || Date.now() - at < FORGET_REMOVALS_AFTER) {
        return this.merge({ [place.slice(this.prefix.length)]: [at, value ?? null] });
      }
      localStorage.removeItem(place);
    } catch {}
    return {};
  }

  merge(entries) {
    const later = Object.entries(entries).filter(
      ([key, [at]]) => Number.isFinite(at) && at > (this.entries[key]?.[0] ?? 0));
    return Object.fromEntries(later.map(([key, entry]) => [key, this.entries[key] = entry]));
  }

  keep(entries, source) {
    const changes = this.merge(entries);
    for (const key of Object.keys(changes)) this.unsaved.add(key);
    if (this.unsaved.size && !this.left) this.attempt(() => this.save());
    this.announce(changes, source);
  }

  keepNow(key, value, source) {
    const at = Math.max(Date.now(), (this.entries[key]?.[0] ?? 0) + 1);
    this.keep({ [key]: [at, value] }, source);
    return at;
  }

  // Removals come first, to make room; but a released record goes only once its copy is safe.
  save() {
    const rank = (key) => key.startsWith("released/") ? 2 : Number(this.entries[key][1] !== null);
    for (const key of [...this.unsaved].sort((one, other) => rank(one) - rank(other))) {
      if (rank(key) === 2) localStorage.removeItem(this.place(key));
      else localStorage.setItem(this.place(key), JSON.stringify(this.entries[key]));
      this.unsaved.delete(key);
    }
  }

  // On a hub: take this account's work off this computer, and leave it on the server.
  leave() {
    this.left = true;
    this.attempt(() => {
      for (const key of Object.keys(this.entries)) localStorage.removeItem(this.prefix + key);
    });
  }

  announce(changes, source) {
    for (const follower of this.followers) follower(changes, source);
  }

  /** @param {(changes: Entries, source: unknown) => void} follower */
  follow(follower, signal) {
    this.followers.add(follower);
    signal?.addEventListener("abort", () => this.followers.delete(follower));
  }

  // [the rest of the key, value, when], oldest first.
  under(prefix) {
    return Object.entries(this.entries)
      .filter(([key, [, value]]) => key.startsWith(prefix) && value !== null)
      .sort(([, [one]], [, [other]]) => one - other)
      .map(([key, [at, value]]) => [key.slice(prefix.length), value, at]);
  }
}

export const store = new Store();
