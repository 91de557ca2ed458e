// Draws cards with simcord's own renderer and style sheet, each in a column as wide as a phone.
async ({ shots, columns, height }) => {
  const { renderMessage } = await import("/messages.js");
  const { renderModal } = await import("/components.js");
  const element = (parent, tag, className, textContent = "") =>
    parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));

  document.body.replaceChildren();
  const pendingMedia = [];
  const figures = shots.map(({ caption, snapshot, files }) => {
    const figure = element(document.body, "figure", "");
    element(figure, "figcaption", "", caption);
    const phone = element(figure, "div", "preview-app");
    const loadAsset = async (id) => {
      const png = files[snapshot.assets[id].filename] ?? "";
      return URL.createObjectURL(new Blob([Uint8Array.from(atob(png), (one) => one.charCodeAt(0))]));
    };
    const drafts = new Map();
    const options = {
      ...snapshot.profile, assets: snapshot.assets, candidates: snapshot.candidates,
      assetMetadata: (id) => snapshot.assets[id], loadAsset, pendingMedia,
      draftValue: (key) => drafts.get(key), onInit: (key, value) => drafts.set(key, value),
    };
    if (snapshot.modal) {
      renderModal(element(phone, "section", "modal-root"), snapshot.modal.payload, options);
    } else {
      const message = snapshot.messages[snapshot.targetId];
      message.author = { ...message.author, avatar: null };
      renderMessage(element(phone, "article", "channel-message"), message, options);
    }
    return figure;
  });
  await Promise.allSettled(pendingMedia);
  document.body.getBoundingClientRect();
  await document.fonts.ready;

  const tooWide = figures.filter((figure) => [figure, ...figure.querySelectorAll("*")].some((one) => {
    const scrolls = one === figure || one.matches(".preview-app") || /auto|scroll/.test(getComputedStyle(one).overflowX);
    return scrolls && !one.matches("input, textarea, .attachment-preview") && one.scrollWidth > one.clientWidth + 1;
  }));

  // Cards fill a column from the top, and columns fill a sheet from the left.
  let sheet, column, used = Infinity;
  for (const [figure, tall] of figures.map((one) => [one, one.offsetHeight])) {
    if (used + tall > height) {
      if (!sheet || sheet.children.length === columns) sheet = element(document.body, "div", "sheet");
      column = element(sheet, "div", "");
      used = 0;
    }
    column.append(figure);
    used += tall;
  }
  return tooWide.map((figure) => figure.firstChild.textContent);
}
