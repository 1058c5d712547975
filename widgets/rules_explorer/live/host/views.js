// A page of the live class. It is a page of the app, but it shows its widgets itself.

import "../screens/live.js";

export { default } from "../../serve/app_page.js";

// Each is shown when it has come. Voilà would give up on it after two seconds on a busy phone.
for (const place of document.querySelectorAll("[data-widget]")) {
  const id = place.dataset.widget;
  const waiting = setInterval(async () => {
    const manager = globalThis.jupyterapp?.widgetManager;
    if (!manager?.has_model(id)) return;
    clearInterval(waiting);
    const { luminoWidget } = await manager.create_view(await manager.get_model(id));
    luminoWidget.constructor.attach(luminoWidget, place);
  }, 30);
}
