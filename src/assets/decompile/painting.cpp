#include "assets/decompile/painting.h"

#include <set>

#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

constexpr std::uint32_t nobody = 0xFFFFFFFF;
// How many surfaces of a face offer their edges as places to cut it.
constexpr int most_offers = 8;

using Contacts = std::vector<std::vector<Contact>>;

// For each polygon, the solid that it came from: the one whose hull lists it, or else that with the smallest
// face under all of it.
std::vector<std::uint32_t> owners_of(const std::vector<Solid>& solids, const Contacts& contacts,
                                     const Skin& skin) {
    std::vector<std::uint32_t> owners(skin.polygons().size(), nobody);
    std::vector<double> least(owners.size(), Box::far);
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        for (const Contact& contact : contacts[i]) {
            const double size = area(solids[i].face(contact.face));
            if (contact.area < 0.99 * area(skin.polygons()[contact.polygon].ring) ||
                size >= least[contact.polygon])
                continue;
            least[contact.polygon] = size;
            owners[contact.polygon] = i;
        }
    }
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        for (const dif::SurfaceRef surface : solids[i].listed) owners[skin.index_of(surface)] = i;
    }
    return owners;
}

// For each solid, those that must come after it, because they won a part of one of its faces.
std::vector<std::vector<std::uint32_t>> winners_over(const std::vector<Solid>& solids,
                                                     const Contacts& contacts, const Skin& skin) {
    const std::vector<std::uint32_t> owners = owners_of(solids, contacts, skin);
    std::vector<std::vector<std::uint32_t>> winners(solids.size());
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        std::vector<const Polygon*> own(solids[i].planes.size());
        for (const Contact& contact : contacts[i]) {
            const Polygon& polygon = skin.polygons()[contact.polygon];
            if (owners[contact.polygon] == i && !polygon.is_shut_in) own[contact.face] = &polygon;
        }
        for (const Contact& contact : contacts[i]) {
            const std::uint32_t owner = owners[contact.polygon];
            const Polygon& polygon = skin.polygons()[contact.polygon];
            if (owner == i || owner == nobody || solids[owner].role != solids[i].role || polygon.is_shut_in)
                continue;
            if (own[contact.face] == nullptr || !look_alike(*own[contact.face], polygon, polygon.ring))
                winners[i].push_back(owner);
        }
    }
    return winners;
}

// As near the given order as may be. A cycle is broken at its first solid.
std::vector<std::uint32_t> losers_first(const std::vector<std::vector<std::uint32_t>>& winners) {
    std::vector<std::uint32_t> losers(winners.size());
    for (const auto& list : winners) {
        for (const std::uint32_t winner : list) ++losers[winner];
    }
    std::set<std::pair<bool, std::uint32_t>> queue;  // Whether it still waits for a loser, and the solid.
    for (std::uint32_t i = 0; i < winners.size(); ++i) queue.emplace(losers[i] > 0, i);
    std::vector<std::uint32_t> order;
    while (!queue.empty()) {
        order.push_back(queue.extract(queue.begin()).value().second);
        for (const std::uint32_t winner : winners[order.back()]) {
            if (--losers[winner] == 0 && queue.erase({true, winner}) > 0) queue.emplace(false, winner);
        }
    }
    return order;
}

// A part of a face that will be seen, and must look like this polygon.
// NOLINTNEXTLINE(bugprone-exception-escape): moving it copies the Winding, so that is not noexcept.
struct Claim {
    Plane face;
    Winding ring;
    const Polygon* polygon = nullptr;
};
using Claims = std::vector<Claim>;

bool clash(const Claim& a, const Claim& b) {
    return a.face == b.face && !look_alike(*a.polygon, *b.polygon, b.ring);
}

// A plane through an edge of a claim. It runs along a world axis, as a designer's cut would.
Plane cut_along(const Claim& claim, std::size_t i) {
    const Vec3 &from = claim.ring[i], &to = claim.ring[(i + 1) % claim.ring.size()];
    const int axis = major_axis(claim.face.normal);
    Vec3 normal = cross(geometry::unit_axis(axis) * (claim.face.normal[axis] > 0 ? 1 : -1), to - from);
    for (int k = 0; k < 3; ++k)
        normal[k] = std::abs(normal[k]) < geometry::tolerance::on_plane ? 0 : normal[k];
    return Plane::through(from, length(normal) > 0 ? normalized(normal) : normal);
}

class Painter {
public:
    Painter(const Skin& skin, Effort& effort) : skin_(skin), effort_(effort) {
        for (const Polygon& polygon : skin.polygons()) {
            unclaimed_.emplace_back();
            if (!polygon.ring.empty() && !polygon.is_shut_in) unclaimed_.back().push_back(polygon.ring);
        }
    }

    // Solids come in order of precedence, and each takes what is left of the polygons on its faces.
    Claims claim(const Solid& solid, const std::vector<Contact>& contacts) {
        Claims claims;
        for (const Contact& contact : contacts) {
            const Plane& plane = solid.planes[contact.face];
            std::vector<Winding> rest;
            for (const Winding& ring : unclaimed_[contact.polygon]) {
                effort_.spend(ring.size() * solid.face(contact.face).size());
                const Winding part = part_over(ring, solid.face(contact.face), plane.normal, &rest);
                if (!part.empty()) claims.push_back({plane, part, &skin_.polygons()[contact.polygon]});
            }
            unclaimed_[contact.polygon] = std::move(rest);
        }
        std::stable_sort(claims.begin(), claims.end(),
                         [](const Claim& a, const Claim& b) { return area(a.ring) > area(b.ring); });
        return claims;
    }

    // Adds the solid, in as many parts as its claims need.
    void add(Solid whole, Claims all, std::vector<PaintedSolid>& painted) {
        std::vector<std::pair<Solid, Claims>> stack;
        stack.emplace_back(std::move(whole), std::move(all));
        while (!stack.empty()) {
            Solid solid = std::move(stack.back().first);
            Claims claims = std::move(stack.back().second);
            stack.pop_back();
            const std::optional<std::size_t> odd = odd_claim(solid, claims);
            if (!odd) {
                std::vector<Paint> faces = paints_of(solid, claims);
                painted.push_back({std::move(solid), std::move(faces)});
                continue;
            }
            const std::optional<Plane> cut = best_cut(claims, claims[*odd].face);
            std::optional<Solid> back = cut ? part_behind(solid, *cut, effort_) : std::nullopt;
            std::optional<Solid> front = cut ? part_behind(solid, cut->flipped(), effort_) : std::nullopt;
            if (cut && back && front) {
                stack.emplace_back(std::move(*front), claims_behind(claims, cut->flipped()));
                stack.emplace_back(std::move(*back), claims_behind(claims, *cut));
            } else {
                // The file draws two surfaces in one place, and the larger stays.
                claims.erase(claims.begin() + static_cast<std::ptrdiff_t>(*odd));
                stack.emplace_back(std::move(solid), std::move(claims));
            }
        }
    }

    std::vector<Scrap> scraps() const {
        std::vector<Scrap> scraps;
        for (std::uint32_t i = 0; i < unclaimed_.size(); ++i) {
            for (const Winding& ring : unclaimed_[i]) {
                if (width(ring) >= slack) scraps.push_back({i, ring});
            }
        }
        return scraps;
    }

private:
    // A claim that clashes with the first of its face.
    std::optional<std::size_t> odd_claim(const Solid& solid, const Claims& claims) {
        for (const Plane& plane : solid.planes) {
            effort_.spend(claims.size());
            const auto first = std::ranges::find(claims, plane, &Claim::face);
            const auto odd =
                std::find_if(first, claims.end(), [&](const Claim& other) { return clash(*first, other); });
            if (odd != claims.end()) return odd - claims.begin();
        }
        return std::nullopt;
    }

    // The edge on this face that leaves the fewest claims on the wrong side of it.
    std::optional<Plane> best_cut(const Claims& claims, const Plane& face) {
        std::optional<Plane> best;
        std::size_t least = claims.size() + 1;
        int offers = 0;
        for (const Claim& claim : claims) {
            if (claim.face != face) continue;
            for (std::size_t i = 0; i < claim.ring.size(); ++i) {
                const Plane cut = cut_along(claim, i);
                effort_.spend(4 * claims.size());
                std::size_t wrong = 0;
                bool separates = false;
                for (const Claim& other : claims) {
                    if (other.face != face) continue;
                    const Lies lies = classify(other.ring, cut, sliver);
                    const bool clashes = clash(claim, other);
                    separates = separates || (clashes && (lies == Lies::front || lies == Lies::across));
                    wrong += lies != (clashes ? Lies::front : Lies::back) ? 1 : 0;
                }
                if (!separates || wrong >= least || classify(claim.ring, cut, sliver) != Lies::back) continue;
                least = wrong;
                best = cut;
            }
            if (++offers >= most_offers && best) break;
        }
        return best;
    }

    static Claims claims_behind(Claims claims, const Plane& plane) {
        for (Claim& claim : claims) claim.ring.clip(plane, sliver);
        std::erase_if(claims, [](const Claim& claim) { return width(claim.ring) < sliver; });
        return claims;
    }

    std::vector<Paint> paints_of(const Solid& solid, const Claims& claims) const {
        const std::size_t count = solid.planes.size();
        std::vector<Paint> faces(count);
        std::vector<double> best(count);
        for (const Contact& contact : skin_.contacts(solid)) {
            if (contact.area <= best[contact.face]) continue;
            best[contact.face] = contact.area;
            faces[contact.face].like = &skin_.polygons()[contact.polygon];
        }
        const Polygon* main = nullptr;
        double largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto claim = std::ranges::find(claims, solid.planes[i], &Claim::face);
            if (claim != claims.end()) faces[i].like = claim->polygon;
            if (best[i] <= largest || !faces[i].like->is_drawn()) continue;
            largest = best[i];
            main = faces[i].like;
        }
        // A buried face gets the brush's main texture, for when the designer moves what hides it.
        for (std::size_t i = 0; i < count; ++i) {
            if (faces[i].like == nullptr && !skin_.faces_zone(solid.face(i), solid.planes[i]))
                faces[i] = {main, false};
        }
        return faces;
    }

    const Skin& skin_;
    Effort& effort_;
    std::vector<std::vector<Winding>> unclaimed_;  // By polygon.
};

// A structural surface goes on under the detail that stands on it, where a BSP's leaves have no face.
void drop_buried_scraps(Painting& painting, const Skin& skin, Effort& effort) {
    std::vector<Box> boxes;
    boxes.reserve(painting.solids.size());
    for (const PaintedSolid& painted : painting.solids) boxes.push_back(painted.solid.shape.box);
    const geometry::BoxTree tree(boxes);
    std::erase_if(painting.scraps, [&](const Scrap& scrap) {
        const Vec3 middle = geometry::centre(scrap.ring),
                   lift = skin.polygons()[scrap.polygon].plane.normal * slack;
        const auto is_buried = [&](const Vec3& corner) {
            const Vec3 point = corner + (middle - corner) * 0.125 + lift;
            return tree.any(Box{point, point}, [&](std::uint32_t i) {
                effort.spend(1);
                return painting.solids[i].solid.contains(point, sliver);
            });
        };
        return is_buried(middle) && std::ranges::all_of(scrap.ring, is_buried);
    });
}

}  // namespace

Painting paint(std::vector<Solid> solids, const Skin& skin, Effort& effort) {
    Contacts contacts;
    contacts.reserve(solids.size());
    for (const Solid& solid : solids) contacts.push_back(skin.contacts(solid));
    std::vector<std::uint32_t> order = losers_first(winners_over(solids, contacts, skin));
    // A structural face wins over a detail face, wherever it is in the file.
    std::stable_partition(order.begin(), order.end(),
                          [&](std::uint32_t i) { return solids[i].role == Role::detail; });

    Painter painter(skin, effort);
    Painting painting;
    for (std::size_t place = order.size(); place-- > 0;) {
        const std::uint32_t i = order[place];
        Claims claims = painter.claim(solids[i], contacts[i]);
        painter.add(std::move(solids[i]), std::move(claims), painting.solids);
    }
    std::ranges::reverse(painting.solids);
    painting.scraps = painter.scraps();
    drop_buried_scraps(painting, skin, effort);
    return painting;
}

}  // namespace difbuild::decompile
