// Finds things in a reply's tree of topics.

/** The topic with this id, after its ancestors. Empty if there is none. */
export function pathTo(topics, id) {
  for (const topic of topics ?? []) {
    if (topic.id === id) return [topic];
    const below = pathTo(topic.clusters, id);
    if (below.length) return [topic, ...below];
  }
  return [];
}
