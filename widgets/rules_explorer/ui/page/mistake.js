// A form's mistake can be far from the button that found it, so bring it into view.

define("mistake", (el) => {
  const { top, bottom } = el.getBoundingClientRect();
  if (top < innerHeight / 4 || bottom > innerHeight) el.scrollIntoView({ block: "center" });
});
