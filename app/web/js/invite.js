// A table's link and code, as people paste and send them.

/**
 * The table that a code or link names, in any letter case, with spaces, a slash, a query or a message round it.
 * @param {string} text
 */
export function tableIn(text) {
  const plain = text.normalize("NFKC").replace(/\p{Cf}|%20/giu, "");
  const inLink = /\/t\/\s*([a-z0-9]{4}[\s\p{Pd}_.]*[a-z0-9]{4})(?![a-z0-9])/iu.exec(plain)?.[1];
  const code = (inLink ?? plain).replace(/[?#].*|[\s\p{P}]/gsu, "");
  return /^[a-z0-9]{8}$/i.test(code) ? code.toUpperCase() : null;
}

/** After a table's path, it shows the match without first offering a seat. */
export const TO_WATCH = "#watch";

/** @param {string} id */
export const pathOf = (id) => `t/${id}`;

/** The operator's public address where there is one, as the server writes it into the page. @param {string} id */
export const linkOf = (id) => `${document.body.dataset.base}/${pathOf(id)}`;

/** In two halves, which are easier to read aloud. @param {string} id */
export const spelled = (id) => `${id.slice(0, 4)} ${id.slice(4)}`;
