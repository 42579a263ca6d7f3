// The figures of an artwork, with their keypoints.
// $id (artwork): the artwork
MATCH (:Spolia:Artwork {id: $id})-[:DEPICTS]->(figure:Figure)
RETURN figure.index AS index, figure.box AS box, figure.keypoints AS keypoints
ORDER BY index
