#include "text/answer_list.h"

#include <ostream>
#include <utility>

#include <iostream>
#include "core/error.h"
#include "text/csv.h"
#include "text/json.h"
#include "text/star_list.h"
#include "wire/sites.h"

namespace farfield {
namespace {

using Question = v1::ClientMessage;

std::string Columns(Question::BodyCase question) {
  switch (question) {
    case Question::kFeatures:
      return "id,name,x,y,z,radius_ly,kind,galaxy";
    case Question::kGalaxies:
      return "id,name,x,y,z,radius_ly,shape";
    case Question::kObjects:
      return "id,name,kind,owner,x,y,z,inside,orbits,planet,tile_x,tile_y,width,height,facing";
    case Question::kSky:
      return fmt::format("{},magnitude", kStarCsvColumns);
    case Question::kRoute:
      return fmt::format("{},jump_ly", kStarCsvColumns);
    default:
      return fmt::format("{},kind,distance_ly", kStarCsvColumns);
  }
}

std::string StructureCells(const v1::Object& object) {
  return fmt::format("{},{},{},{},{},{}", CsvCell(object.id()), CsvCell(object.name()), object.x(),
                     object.y(), object.z(), CsvNumber(object.radius_ly()));
}

std::string ListedCells(const v1::Object& object) {
  const v1::Site& site = object.site();
  return fmt::format(
      "{},{},{},{},{},{},{},{},{},{}", CsvCell(object.id()), CsvCell(object.name()),
      CsvCell(object.kind()), CsvCell(object.owner()), object.x(), object.y(), object.z(),
      CsvCell(object.inside()), CsvCell(object.body().parent()),
      object.has_site() ? fmt::format("{},{},{},{},{},{}", CsvCell(site.planet()), site.x(),
                                      site.y(), site.width(), site.height(), CsvCell(site.facing()))
                        : ",,,,,");
}

constexpr std::string_view kGroundColumns =
    "id,name,kind,tile_x,tile_y,width,height,distance_tiles";

std::string GroundCells(const v1::Object& object) {
  const v1::Area area = AreaOf(object);
  return fmt::format("{},{},{},{},{},{},{},{:.1f}", CsvCell(object.id()), CsvCell(object.name()),
                     CsvCell(object.kind()), area.x(), area.y(), area.width(), area.height(),
                     object.distance_tiles());
}

std::string CellsOfAnswer(Question::BodyCase question, const v1::Object& object) {
  switch (question) {
    case Question::kFeatures:
      return fmt::format("{},{},{}", StructureCells(object), CsvCell(object.kind()),
                         CsvCell(object.galaxy()));
    case Question::kGalaxies:
      return fmt::format("{},{}", StructureCells(object), CsvCell(object.shape()));
    case Question::kObjects:
      return ListedCells(object);
    case Question::kSky:
      return fmt::format("{},{:.3f}", StarCsvCells(object), object.magnitude());
    case Question::kRoute:
      return fmt::format("{},{:.4f}", StarCsvCells(object), object.distance_ly());
    default:
      return fmt::format("{},{},{:.4f}", StarCsvCells(object), CsvCell(object.kind()),
                         object.distance_ly());
  }
}

}  // namespace

bool AnswerWriter::Add(const v1::ServerMessage& answer) {
  const bool no_route = answer.has_route() && answer.route().outcome() != v1::ROUTE_OUTCOME_FOUND;
  if (const std::string& notice = answer.objects().notice(); !notice.empty()) {
    if (answer.objects().objects().empty()) throw Error(ErrorCode::kNotFound, "{}", notice);
    std::cerr << notice << '\n';
  }
  if (format_ == AnswerFormat::kJson) {
    if (answer.has_route()) out_ << ToJson(answer.route()) << '\n';
    for (const v1::Object& object : answer.objects().objects()) out_ << ToJson(object) << '\n';
  } else if (!no_route) {
    if (!std::exchange(started_, true))
      out_ << (on_ground_ ? std::string(kGroundColumns) : Columns(question_)) << '\n';
    for (const v1::Object& object :
         answer.has_route() ? answer.route().stars() : answer.objects().objects()) {
      out_ << (on_ground_ ? GroundCells(object) : CellsOfAnswer(question_, object)) << '\n';
    }
  }
  if (!out_.flush()) throw Error(ErrorCode::kStorage, "cannot write the answer: is the disk full?");
  if (no_route) throw Error(ErrorCode::kNotFound, "no route: {}", answer.route().reason());
  return answer.objects().more();
}

}  // namespace farfield
