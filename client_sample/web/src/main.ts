import { App } from "./app.js";
import { DesignerView } from "./designer/designer_view.js";
import { FlightView } from "./flight/flight_view.js";
import { GalaxyView } from "./galaxy/galaxy_view.js";
import { SurfaceView } from "./surface/surface_view.js";
import { SystemView } from "./system/system_view.js";

new App({
  galaxy: { title: "Galaxy", make: (app) => new GalaxyView(app) },
  flight: { title: "Flight", make: (app) => new FlightView(app) },
  system: { title: "System", make: (app) => new SystemView(app) },
  surface: { title: "Surface", make: (app) => new SurfaceView(app) },
  designer: { title: "Designer", make: (app) => new DesignerView(app) },
}).start();
