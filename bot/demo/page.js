// Scroll to new messages. simcord's page stays put, so a button's reply would land out of sight.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const idOf = (message) => BigInt(message?.dataset.messageId ?? 0);
  let newest = 0n;
  let height = 0;
  new MutationObserver(async () => {
    const before = newest;
    newest = idOf(list.lastElementChild);
    if (newest === before && list.scrollHeight === height) return;
    height = list.scrollHeight;
    do await new Promise(requestAnimationFrame);
    while (!window.simcordPreview.ready);
    timeline.scrollTop = timeline.scrollHeight;
  }).observe(list, { childList: true, subtree: true });
}

// Pick a command from the list when only its name was typed and sent. One with options goes to `typed.py`.
{
  const form = document.getElementById("channel-composer");
  const input = document.getElementById("channel-composer-input");
  let picking = false;
  form.parentElement.addEventListener("submit", async (event) => {
    if (picking || !input.checkVisibility() || !input.value.startsWith("/")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    picking = true;
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => setTimeout(done, 200));
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
    await new Promise((done) => setTimeout(done, 200));
    if (!input.checkVisibility()) form.requestSubmit();
    picking = false;
  }, true);
}

// Count deadlines down, as Discord does. simcord's page writes a relative time once and leaves it.
{
  const words = new Intl.RelativeTimeFormat("pt-BR");
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= length) ?? units.at(-1);
      if (Number.isFinite(seconds)) time.firstChild.data = words.format(Math.round(seconds / length), unit);
    }
  }, 1000);
}
