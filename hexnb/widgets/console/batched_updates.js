// Hands each widget its part of one message.
function initialize({ model }) {
  let delivered = Promise.resolve();
  model.on("msg:custom", (states) => {
    delivered = delivered.then(async () => {
      const ids = Object.keys(states);
      const found = await Promise.allSettled(ids.map((id) => model.widget_manager.get_model(id)));
      found.forEach(({ value }, nth) => value?.set_state(states[ids[nth]]));
    });
  });
  model.send("ready");
}

export default widget({ initialize });
