// Counts the stars round the spawn, and its own visits there. Usage: single_player SAVE_FOLDER

#include <farfield/local.h>

#include <iostream>
#include <stdexcept>

namespace ff = farfield::client;
namespace v1 = farfield::v1;

int main(int argc, char** argv) try {
  const auto world = ff::OpenWorld({.folder = argc > 1 ? argv[1] : "save", .seed = "Andromeda"});
  ff::Client client({.player = "explorer", .world = world});

  // From here on, it is as with a server.
  constexpr std::chrono::milliseconds kFrame{16};
  while (client.welcome() == nullptr) client.Poll(kFrame);
  const v1::Spawn spawn = client.welcome()->world().spawn();
  v1::View view;
  *view.mutable_position() = ff::At(spawn);
  view.set_distance_ly(30);
  client.SetView(view);
  while (!client.view_complete()) client.Poll(kFrame);
  int stars = 0;
  client.ForEach(view.position(), [&](const ff::Sighting&) { ++stars; });

  v1::EditBatch batch;
  v1::Edit& edit = *batch.add_edits();
  edit.set_target(spawn.star());
  edit.mutable_add()->set_key("visits");
  edit.mutable_add()->set_delta(1);
  bool saved = false;
  client.Edit(batch, [&](const v1::EditAck& ack, const v1::Error* error) {
    if (error != nullptr) throw std::runtime_error(error->message());
    std::cout << spawn.star() << ": visit " << ack.values(0) << ", " << stars << " stars in view\n";
    saved = true;
  });
  while (!saved) client.Poll(kFrame);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
