#pragma once

#include "bench/inject/fault.h"

// Each lists where its kind of fault could go. Only a run can tell whether a candidate breaks anything.
// A change to any of them changes the case of a seed; see CONTRIBUTING.md for renewing the manifest.

namespace reprise::faults
{

FaultForms wrongPath(const Material& material, Dice& dice);
FaultForms missingPackage(const Material& material, Dice& dice);
FaultForms wrongPackage(const Material& material, Dice& dice);
FaultForms typo(const Material& material, Dice& dice);
FaultForms syntaxSlip(const Material& material, Dice& dice);

FaultForms outdatedFunction(const Material& material, Dice& dice);
FaultForms outdatedPackage(const Material& material, Dice& dice);
FaultForms syntaxErrors(const Material& material, Dice& dice);
FaultForms missingVariable(const Material& material, Dice& dice);
FaultForms wrongVariable(const Material& material, Dice& dice);
FaultForms missingPiece(const Material& material, Dice& dice);

FaultForms missingFunction(const Material& material, Dice& dice);
FaultForms unimplementedBody(const Material& material, Dice& dice);
FaultForms missingBlock(const Material& material, Dice& dice);
FaultForms acrossFiles(const Material& material, Dice& dice);

FaultForms changedNumber(const Material& material, Dice& dice);
FaultForms changedOperator(const Material& material, Dice& dice);
FaultForms changedOption(const Material& material, Dice& dice);
FaultForms swappedFunction(const Material& material, Dice& dice);
FaultForms droppedTerm(const Material& material, Dice& dice);
FaultForms droppedStep(const Material& material, Dice& dice);

} // namespace reprise::faults
