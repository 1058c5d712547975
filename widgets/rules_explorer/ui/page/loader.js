// Imports our modules from their text, and gives the last. It is a plain script: see scripts.py.

/** @param {Record<string, string>} sources by name, each after those that it imports */
function load(sources) {
  // One copy of each for the window, which several notebooks may share.
  const urls = (globalThis.rulesExplorerModules ??= {});
  let url = "";
  for (const [name, source] of Object.entries(sources)) {
    const linked = source.replace(/"rx:(.+?)"/g, (_all, imported) => `"${urls[imported]}"`);
    url = urls[name] ??= URL.createObjectURL(new Blob([linked, `//# sourceURL=${name}`], { type: "text/javascript" }));
  }
  return import(url);
}
