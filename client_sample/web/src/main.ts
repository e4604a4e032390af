import { App } from "./app.js";
import { FlightView } from "./flight/flight_view.js";
import { GalaxyView } from "./galaxy/galaxy_view.js";
import { SystemView } from "./system/system_view.js";

new App({
  galaxy: { title: "Galaxy", make: (app) => new GalaxyView(app) },
  flight: { title: "Flight", make: (app) => new FlightView(app) },
  system: { title: "System", make: (app) => new SystemView(app) },
}).start();
