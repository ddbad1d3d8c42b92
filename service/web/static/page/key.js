// The reader's API key or token, and the dialog that asks for it.

import { OWN_SERVICE } from "../common/client.js";

const STORED = "antheap-key";
const dialog = document.querySelector("#key");
const field = dialog.querySelector("input");

export const connection = { service: OWN_SERVICE, token: sessionStorage.getItem(STORED) };

export function askForKey() {
  field.value = connection.token ?? "";
  dialog.showModal();
}

document.querySelector("#open-key").addEventListener("click", askForKey);

dialog.addEventListener("submit", (event) => {
  if (event.submitter.value !== "save") return;
  sessionStorage.setItem(STORED, field.value.trim());
  // Another key may open other collections, so nothing on the page can be kept.
  location.reload();
});
