// Turns the link to the A–Z index into a search box. The names are loaded when it is first used.
(() => {
  const MOST = 8;
  const box = document.querySelector(".search input");
  const found = document.querySelector(".search .found");
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function row(label, href) {
    const item = document.createElement("li");
    const inner = item.appendChild(document.createElement(href ? "a" : "span"));
    inner.textContent = label;
    if (href) inner.href = href;
    return item;
  }

  function show() {
    const words = plain(box.value).split(/[\s,]+/).filter(Boolean);
    if (!words.length || !window.players) return found.replaceChildren();
    const rows = window.players
      .filter(([name]) => words.every((word) => plain(name).includes(word)))
      .sort(([a], [b]) => plain(a).indexOf(words[0]) - plain(b).indexOf(words[0]))
      .slice(0, MOST)
      .map(([name, href]) => row(name, href));
    found.replaceChildren(...(rows.length ? rows : [row(box.dataset.nobody)]));
  }

  function load() {
    const script = document.createElement("script");
    script.src = box.dataset.names;
    script.onload = show;
    document.head.append(script);
  }

  box.addEventListener("focus", load, { once: true });
  box.addEventListener("input", show);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") found.querySelector("a")?.click();
  });
  box.hidden = false;
  document.querySelector(".search .field").hidden = true;
})();
