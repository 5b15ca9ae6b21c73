// Every widget's script begins with this one.

// An element with these properties and children. A string among them is only ever text.
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const newId = () => `hx-${Math.random().toString(36).slice(2)}`;

// anywidget gives a widget two seconds to start. One that takes longer, as on a slow reload, is
// drawn but rejects every message from Python. So such a widget reads its messages here.
// https://github.com/manzt/anywidget/blob/main/packages/anywidget/src/runtime.ts
async function reconnectIfLate(model) {
  const whole = await model.widget_manager.get_model(model.get("own_id"));
  try {
    await whole.comm?.jsServicesComm?.onMsg({ content: { data: {} } });
  } catch {
    whole.comm.on_msg(({ content: { data }, buffers }) => {
      if (data.method === "update") whole.set_state(data.state);
      if (data.method === "custom") whole.trigger("msg:custom", data.content, buffers);
    });
    whole.comm.send({ method: "request_state" }, {});
  }
}

function widget({ initialize, render }) {
  const start = (context) => {
    reconnectIfLate(context.model);
    return initialize?.(context);
  };
  return { initialize: start, render };
}

