import { DuckDBInstance } from "@duckdb/node-api";

/** Runs some SQL in a fresh in-memory database, and returns the last statement's rows as plain objects. */
export async function duckdb(sql) {
  // Parquet and JSON are built in, so nothing needs fetching.
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRowObjectsJS();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
