// Keeps an open challenge's results up to date.

import { listen, redraw } from "../../shared/news.js";

const { events, url } = document.getElementById("standing").dataset;

listen(events, (state) => (state ? redraw("#standing", url) : location.replace(url)));
