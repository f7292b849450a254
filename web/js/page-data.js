// What the build put into the page: its words, and results that were rendered in advance.
export const byId = (id) => document.getElementById(id);

export const { words, empty, tableSettings, mostBytes } = JSON.parse(byId("page-data").textContent);

export const example = (name) => JSON.parse(byId("example-data").textContent)[name];

export const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_slot, name) => values[name]);
