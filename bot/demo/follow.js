// Scroll to each new message. simcord's page stays put, so a button's reply would land out of sight.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest;
  new MutationObserver(async () => {
    const last = messages.lastElementChild?.dataset.messageId;
    if (last === newest) return;
    newest = last;
    do await new Promise(requestAnimationFrame);
    while (!window.simcordPreview.ready);
    timeline.scrollTop = timeline.scrollHeight;
  }).observe(messages, { childList: true });
}
