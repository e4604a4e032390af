#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>

#include "access/admission.h"
#include "net/listener.h"

namespace farfield {

class Shard;

// On the shard's thread: accepts the upgrade within `timeout`, and then serves a stream.
void ServeWebSocket(Shard& shard, Socket socket, std::unique_ptr<Seat> seat,
                    const boost::beast::http::request<boost::beast::http::string_body>& request,
                    Caller caller, std::chrono::milliseconds timeout);

}  // namespace farfield
