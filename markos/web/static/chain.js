// The serial chain's answer to the same order.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { plainEntry } from "./favourites.js";
import { inPageTerms } from "./messages.js";

let latest = { order: null };

byId("context").onchange = () => compare(latest.order);

// With no order, the column is put away.
export async function compare(order) {
  const asked = (latest = { order });
  byId("serial").hidden = !order;
  if (!order) return;
  byId("serial").ariaBusy = true;
  const {
    sentences = [],
    ignored = [],
    refusal,
  } = await api.chain(order, Number(byId("context").value)).catch((error) => ({ refusal: error.message }));
  if (asked !== latest) return;
  byId("chain").replaceChildren(...sentences.map(plainEntry));
  const caveat = ignored.length ? `A serial chain can’t follow ${ignored.join(", ")}.` : "";
  byId("chain-note").textContent = inPageTerms(`${refusal ?? ""} ${caveat}`.trim());
  byId("serial").ariaBusy = false;
}
