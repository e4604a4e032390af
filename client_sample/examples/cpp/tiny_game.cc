// Looks round the spawn and names the nearest star. Usage: tiny_game HOST:PORT

#include <farfield/client.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <optional>
#include <string>
#include <thread>

namespace ff = farfield::client;
namespace v1 = farfield::v1;

int main(int argc, char** argv) {
  std::optional<int> exit_code;
  const auto fail = [&](const v1::Error& error) {
    std::cerr << error.message() << '\n';
    exit_code = 1;
  };
  // A real game would leave `disconnected` to a status icon: the client reconnects by itself.
  ff::Client client({.server = argc > 1 ? argv[1] : "127.0.0.1:7400", .player = "explorer"},
                    {.disconnected = fail, .error = fail});
  bool claimed = false;

  while (!exit_code) {
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
    client.Poll();
    if (client.welcome() == nullptr) continue;

    v1::View view;
    *view.mutable_position() = ff::At(client.welcome()->world().spawn());
    view.set_distance_ly(30);
    client.SetView(view);
    if (!client.view_complete() || claimed) continue;

    double nearest_ly = INFINITY;
    std::string nearest_id;
    client.ForEach(view.position(), [&](const ff::Sighting& star) {
      const double ly = std::hypot(star.offset_ly[0], star.offset_ly[1], star.offset_ly[2]);
      if (ly >= nearest_ly) return;
      nearest_ly = ly;
      nearest_id = star.Describe().id();
    });

    v1::EditBatch batch;
    v1::Edit& edit = *batch.add_edits();
    edit.set_target(nearest_id);
    edit.mutable_rename()->set_name("Haven");
    client.Edit(batch, [&](const v1::EditAck& ack, const v1::Error* error) {
      if (error != nullptr) return fail(*error);
      std::cout << ack.targets(0) << " is now Haven\n";
      exit_code = 0;
    });
    claimed = true;
  }
  return *exit_code;
}
