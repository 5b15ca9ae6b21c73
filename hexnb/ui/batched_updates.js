// Hands each widget its part of one message, and says when they have all been painted.
const nextFrame = () => new Promise(requestAnimationFrame);

function initialize({ model }) {
  const deliver = async ([id, state]) => (await model.widget_manager.get_model(id)).set_state(state);
  model.on("msg:custom", async ({ states }) => {
    await Promise.allSettled(Object.entries(states).map(deliver));
    // A frame's callbacks run before it is painted, so it takes the next one's to know.
    await nextFrame();
    await nextFrame();
    model.send("painted");
  });
  model.send("ready");
}

export default widget({ initialize });
