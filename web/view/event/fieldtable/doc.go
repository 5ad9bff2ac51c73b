// Package fieldtable shows a schema in any format as one table of fields.
package fieldtable
