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

// Run a command that was typed and sent. simcord's page posts it as chat unless it is picked from the list.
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
