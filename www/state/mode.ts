// How the page was opened. The address's query says so, and thus links do.

export const query = new URLSearchParams(location.search);

/** It is a guest in another page, and leaves the visitor's storage and history alone. */
export const isEmbedded = query.has("embed");
