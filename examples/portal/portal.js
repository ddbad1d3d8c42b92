// A portal that finds its own hits, and asks Antheap only for their topics.

const catalogue = await (await fetch("catalogue.json")).json();
const topics = document.querySelector("antheap-topics");
const form = document.querySelector("form");

function search(words) {
  const matches = ({ title, text }) =>
    `${title} ${text}`.toLowerCase().includes(words.toLowerCase());
  const hits = catalogue.filter(matches);
  topics.query = words;
  topics.documents = hits;
  show(hits);
}

function show(hits) {
  const items = hits.map(({ title, text }) => {
    const [item, heading] = [document.createElement("li"), document.createElement("h3")];
    heading.append(title);
    item.append(heading, text);
    return item;
  });
  document.querySelector("#hits").replaceChildren(...items);
}

topics.addEventListener("antheap-select", ({ detail: { documents } }) => {
  show(topics.documents.filter(({ id }) => !documents || documents.includes(id)));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search(form.elements.words.value);
});

search("");
