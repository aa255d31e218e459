// Scroll to new messages. simcord's page stays put, so a button's reply would land out of sight.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const idOf = (message) => BigInt(message?.dataset.messageId ?? 0);
  let newest = 0n;
  new MutationObserver(async () => {
    const before = newest;
    newest = idOf(list.lastElementChild);
    if (newest <= before) return;
    do await new Promise(requestAnimationFrame);
    while (!window.simcordPreview.ready);
    timeline.scrollTop = timeline.scrollHeight;
    // A reposted panel is tall enough to push the reply before it off the top.
    if (before) [...list.children].find((message) => idOf(message) > before)?.scrollIntoView({ block: "nearest" });
  }).observe(list, { childList: true });
}
