// What the build put into the page: its words, and results that were rendered in advance.
export const byId = (id) => document.getElementById(id);

const data = JSON.parse(byId("page-data").textContent);
export const { words, empty, mostBytes } = data;

/** The site's address, where it is a public one that a paper can cite. */
const isPublic = location.protocol === "https:" && /\.(?!local(host)?$)[a-z]+$/.test(location.hostname);
export const site = isPublic ? new URL(data.root, location.href).href : undefined;

export const example = (name) => JSON.parse(byId("example-data").textContent)[name];

export const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_slot, name) => values[name]);
