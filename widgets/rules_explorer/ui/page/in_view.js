// What a button brings about, such as a form's mistake, can be far from it. Bring that into view.

define("in-view", (el) => {
  const { top, bottom } = el.getBoundingClientRect();
  if (top < innerHeight / 4 || bottom > innerHeight) el.scrollIntoView({ block: "center" });
});
